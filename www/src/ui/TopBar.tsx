// The ways to elsewhere: scenes, sections, files and sharing. What does not fit folds into a menu.

import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import iconUrl from "../../icon.svg";
import { draftOf, isForClass, sharedLink } from "../core/classLink";
import { openFiles } from "../core/files";
import { formOf } from "../core/form";
import { language } from "../core/language";
import { linkWords } from "../core/linkWords";
import type { Session } from "../core/session";
import { page, tabLabel } from "../core/strings";
import { CopyButton } from "./Copy";
import { openPreset } from "./featured";
import { ICONS, Icon } from "./Icon";
import { SectionButtons } from "./Slots";
import { room } from "./shape";
import { copyRefused, showDialog } from "./state";

function Sharing({ session }: { session: Session }): VNode {
  const link = (): string => {
    // The link alone will not do, and the dialog says so.
    if (session.description.peek().terrain?.file) showDialog("share");
    return sharedLink(session);
  };
  const share = (isRefused: boolean): void => {
    copyRefused.value = isRefused;
    showDialog("share");
  };
  const pick = (input: HTMLInputElement): void => {
    void openFiles(session, [...(input.files ?? [])]);
    input.value = "";
  };
  return (
    <>
      {session.access.offersSections && (
        <label class="button">
          {page("open")}
          <input type="file" multiple class="unseen" onChange={(event) => pick(event.currentTarget)} />
        </label>
      )}
      <button type="button" class="button" onClick={() => showDialog("save")}>
        {page("save")}
      </button>
      <button type="button" class="button" onClick={() => share(false)}>
        {page("share")}
      </button>
      <CopyButton
        class="copy"
        label={page("copyLink")}
        text={link}
        copied={() => (isForClass(draftOf(session)) ? linkWords.copiedForClass : undefined)}
        onRefused={() => share(true)}
      />
    </>
  );
}

function Menu({ session }: { session: Session }): VNode {
  const opener = (name: "options" | "help"): VNode => (
    <button type="button" class="button pictured" title={page(name)} onClick={() => showDialog(name)}>
      <Icon path={ICONS[name]} />
      <span>{page(name)}</span>
    </button>
  );
  return (
    <>
      <nav aria-label={page("menu")}>
        <SectionButtons session={session} />
      </nav>
      <Sharing session={session} />
      {opener("options")}
      {opener("help")}
    </>
  );
}

export function TopBar({ session }: { session: Session }): VNode {
  const { scene, scenes } = session.description.value;
  const { offersPresets, offersSections } = session.access;
  const isKiosk = formOf(session) === "kiosk";
  const bar = useRef<HTMLElement>(null);
  const [isOpen, setOpen] = useState(false);
  // Words and fonts differ in width, so only trying tells what fits.
  useLayoutEffect(() => {
    const element = bar.current as HTMLElement;
    for (const fit of ["all", "menu", "logo"]) {
      element.dataset.fit = fit;
      if (element.scrollWidth <= element.clientWidth) break;
    }
  }, [room.value, language.value, offersPresets, offersSections]);
  useEffect(() => {
    if (!isOpen) return undefined;
    const close = (event: Event): void => {
      const target = event.target as Element;
      if (event instanceof KeyboardEvent ? event.key !== "Escape" : target.closest(".copy, #menu")) return;
      setOpen(false);
      if (target.closest(".menu") && !document.querySelector("dialog[open]"))
        document.getElementById("menu")?.focus();
    };
    for (const kind of ["click", "keydown"]) addEventListener(kind, close);
    return () => {
      for (const kind of ["click", "keydown"]) removeEventListener(kind, close);
    };
  }, [isOpen]);
  return (
    <header class="topbar" ref={bar}>
      <h1>
        <img src={iconUrl} alt="" />
        <span>Flurry</span>
      </h1>
      <nav class="segments" aria-label={page("scenes")} hidden={!offersPresets}>
        {scenes.map(({ name, presets }) => (
          <button
            type="button"
            key={name}
            aria-pressed={name === scene}
            onClick={() => name !== scene && openPreset(session, name, presets[0])}
          >
            {tabLabel(name)}
          </button>
        ))}
      </nav>
      {!isKiosk && (
        <>
          <button
            type="button"
            id="menu"
            class="button"
            aria-expanded={isOpen}
            onClick={() => setOpen(!isOpen)}
          >
            {page("openMenu")}
          </button>
          <div class="menu">
            <Menu session={session} />
          </div>
        </>
      )}
    </header>
  );
}
