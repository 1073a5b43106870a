// The picture, with its tools, its key and the transport docked round it, so that none of them hides it.

import { useComputed } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { reading } from "../core/files";
import { formOf } from "../core/form";
import { page, words } from "../core/strings";
import { sceneModules } from "../scenes";
import { Narration } from "./Narration";
import { filming, type Stage } from "./state";
import { Toolbar, ToolHint } from "./Toolbar";
import { PlayButton, Remarks, Transport } from "./Transport";

function Waiting({ label, cancel }: { label: string; cancel: () => void }): VNode {
  return (
    <p class="card ending slow" role="status">
      <span>{label}</span>
      <progress aria-label={label} />
      <button type="button" class="button" onClick={cancel}>
        {page("cancel")}
      </button>
    </p>
  );
}

function Filming(): VNode | null {
  if (!filming.value) return null;
  return (
    <button type="button" class="card button filming" onClick={filming.value.stop}>
      {page("stopFilming", { seconds: filming.value.seconds })}
    </button>
  );
}

/** The run waits while nobody can see it: covered, in a hidden tab, or scrolled out of another page's view. */
function waitWhileUnseen({ player, picture }: Stage, isCovered: boolean): () => void {
  let isInView = true;
  const follow = (): void => {
    player.covered.value = isCovered || document.hidden || !isInView;
  };
  const observer = new IntersectionObserver((entries) => {
    isInView = entries[entries.length - 1].isIntersecting;
    follow();
  });
  observer.observe(picture.element);
  document.addEventListener("visibilitychange", follow);
  follow();
  return () => {
    observer.disconnect();
    document.removeEventListener("visibilitychange", follow);
  };
}

interface Props extends Stage {
  isCovered: boolean;
  isWelcoming: boolean;
}

export function StageView({ player, picture, isCovered, isWelcoming }: Props): VNode {
  const { session } = player;
  const holder = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => holder.current?.append(picture.element), [picture]);
  useLayoutEffect(() => waitWhileUnseen({ player, picture }, isCovered), [player, picture, isCovered]);
  const scene = useComputed(() => session.description.value.scene).value;
  const isFigure = useComputed(() => formOf(session) === "figure").value;
  const label = page("picture", { scene: words[scene].label });
  useEffect(() => {
    // This role has a screen reader pass the arrow keys on.
    const attributes = {
      role: "application",
      tabindex: "0",
      "aria-label": label,
      "aria-describedby": "narration",
    };
    for (const [name, value] of Object.entries(attributes)) picture.element.setAttribute(name, value);
  }, [picture, label]);
  const { Overlay, Key } = sceneModules[scene];
  return (
    <main class="stage" inert={isCovered}>
      <div class="view">
        <div ref={holder} />
        <Narration player={player} />
        <ToolHint player={player} picture={picture} isWelcoming={isWelcoming} />
        <Remarks player={player} picture={picture} />
        {Overlay && <Overlay player={player} />}
        {isFigure && <PlayButton player={player} />}
        <Filming />
        {reading.value && (
          <Waiting label={page("reading", { name: reading.value.name })} cancel={reading.value.cancel} />
        )}
      </div>
      <Toolbar player={player} picture={picture} />
      <div class="key">{Key && <Key player={player} />}</div>
      {!isFigure && <Transport player={player} picture={picture} />}
    </main>
  );
}
