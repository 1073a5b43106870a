// Makes a link for someone else, and gives it as text, as a QR code or as code for a course site.

import type { VNode } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { fullLink } from "../../core/address";
import { type ClassDraft, drafted, draftOf, keepDraft } from "../../core/classLink";
import { download } from "../../core/files";
import { fill, formatNumber, page } from "../../core/strings";
import { CopyButton } from "../Copy";
import { copyRefused, type Stage } from "../state";
import { ClassOptions } from "./ClassOptions";
import { SendButton } from "./LinkButtons";
import { DENSE_FOR_QR, LONGEST_FOR_QR, QrCode } from "./QrCode";
import { text } from "./words";

const LONGEST_FOR_MAIL = 2000;

function frameCode(link: string, title: string): string {
  const frame = document.createElement("iframe");
  const attributes = { src: link, title, width: "100%", height: "640", style: "border: 0" };
  for (const [name, value] of Object.entries(attributes)) frame.setAttribute(name, value);
  frame.allow = "fullscreen; clipboard-write";
  return frame.outerHTML;
}

function warnings(link: string): string[] {
  const length = { length: formatNumber(link.length) };
  const isLocal = location.protocol === "file:" || ["localhost", "127.0.0.1"].includes(location.hostname);
  return [
    link.length > LONGEST_FOR_MAIL ? fill(text.longLink, length) : "",
    link.length > LONGEST_FOR_QR ? text.tooLongForQr : link.length > DENSE_FOR_QR ? text.denseQr : "",
    link.includes("&map=") ? text.needsMap : "",
    isLocal ? text.localLink : "",
  ].filter(Boolean);
}

export default function Share({ player: { session } }: Stage): VNode {
  const field = useRef<HTMLTextAreaElement>(null);
  const [isReplay, setReplay] = useState(false);
  const [isEmbedded, embed] = useState(false);
  const [showsQr, showQr] = useState(false);
  const [draft, setDraft] = useState(() => draftOf(session));
  const edit = (next: ClassDraft): void => {
    keepDraft(session, next);
    setDraft(next);
  };
  const { recorded, repeatable, scene, terrain } = session.description.value;
  // A replay ends where the run is when its link is made, so the link on show must be the one that is copied.
  const link = useMemo(
    () => fullLink(drafted(session, (core) => core.link(isReplay))),
    [draft, isReplay, session.description.value],
  );
  const shown = isEmbedded ? frameCode(link, draft.title || "Flurry") : link;

  const refuse = (): void => {
    copyRefused.value = true;
    field.current?.select();
  };
  useEffect(() => void (copyRefused.peek() && refuse()), []);
  const saveRun = (): void => {
    download(
      `${terrain?.file?.replace(/\.\w+$/, "") ?? scene}.flurry`,
      drafted(session, (core) => core.runFile(isReplay)),
    );
  };
  const option = (value: boolean, label: string, help: string): VNode => (
    <label class="option">
      <input type="radio" name="share" checked={isReplay === value} onChange={() => setReplay(value)} />
      <span>
        {label}
        <span class="help">{help}</span>
      </span>
    </label>
  );
  return (
    <div class="sheet">
      {option(false, text.settings, text.settingsHelp)}
      {repeatable ? (
        option(true, text.replay, fill(text.replayHelp, { count: recorded }))
      ) : (
        <p class="help">{page("alike")}</p>
      )}
      <ClassOptions session={session} draft={draft} edit={edit} />
      <div class="segments">
        {[false, true].map((value) => (
          <button type="button" key={value} aria-pressed={isEmbedded === value} onClick={() => embed(value)}>
            {value ? text.forSite : text.asLink}
          </button>
        ))}
      </div>
      <textarea
        ref={field}
        readOnly
        rows={3}
        aria-label={isEmbedded ? text.code : text.link}
        value={shown}
        onFocus={(event) => event.currentTarget.select()}
      />
      {copyRefused.value && <p role="alert">{text.copyByHand}</p>}
      <div class="warnings" role="status">
        {warnings(link).map((warning) => (
          <p key={warning}>{warning}</p>
        ))}
      </div>
      <div class="buttons">
        <CopyButton
          class="primary"
          label={isEmbedded ? text.copyCode : page("copyLink")}
          text={() => shown}
          onRefused={refuse}
        />
        <button
          type="button"
          class="button"
          disabled={link.length > LONGEST_FOR_QR}
          onClick={() => showQr(true)}
        >
          {text.qr}
        </button>
        <SendButton link={() => link} title={draft.title} />
        <button type="button" class="button" onClick={saveRun}>
          {text.saveRun}
        </button>
      </div>
      {showsQr && <QrCode link={link} title={draft.title} onClose={() => showQr(false)} />}
    </div>
  );
}
