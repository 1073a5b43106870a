// Copy link, and the dialog that offers a replay.

import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { fullLink } from "../core/address";
import { download } from "../core/files";
import type { Session } from "../core/session";
import { page } from "../core/strings";

const LONGEST_FOR_MAIL = 2000;

export function Share({ session }: { session: Session }): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const field = useRef<HTMLTextAreaElement>(null);
  const [mode, setMode] = useState<"closed" | "settings" | "replay">("closed");
  const [outcome, setOutcome] = useState<"copied" | "refused">();
  const link = (): string => fullLink(session.core.link(mode === "replay"));
  const shown = mode === "closed" ? "" : link();

  const open = (): void => {
    if (mode !== "closed") return;
    setMode("settings");
    dialog.current?.showModal();
  };
  const close = (): void => {
    setMode("closed");
    setOutcome(undefined);
  };
  const file = session.description.value.terrain?.file;
  const save = (): void =>
    download(
      `${file?.replace(/\.\w+$/, "") ?? session.description.value.scene}.flurry`,
      session.core.runFile(mode === "replay"),
    );
  const copy = async (): Promise<void> => {
    // The link alone will not do, and the dialog says so.
    if (file) open();
    try {
      await navigator.clipboard.writeText(link());
      setOutcome("copied");
      setTimeout(() => setOutcome(undefined), 1800);
    } catch {
      // Plain http and some frames have no clipboard.
      open();
      setOutcome("refused");
      setTimeout(() => field.current?.select());
    }
  };
  const copyButton = (
    <button type="button" class="button primary" onClick={copy}>
      {page(outcome === "copied" ? "copied" : "copyLink")}
    </button>
  );
  const option = (value: typeof mode, label: string, help: string): VNode => (
    <label class="option">
      <input type="radio" name="share" checked={mode === value} onChange={() => setMode(value)} />
      <span>
        {label}
        <span class="help">{help}</span>
      </span>
    </label>
  );
  return (
    <footer class="buttons">
      {copyButton}
      <button type="button" class="button" onClick={open}>
        {page("share")}
      </button>
      <dialog ref={dialog} class="card" aria-label={page("shareTitle")} onClose={close}>
        {mode !== "closed" && (
          <form method="dialog">
            <h2>{page("shareTitle")}</h2>
            {option("settings", page("shareSettings"), page("shareSettingsHelp"))}
            {option(
              "replay",
              page("shareReplay"),
              page("shareReplayHelp", { count: session.description.value.recorded }),
            )}
            <textarea
              ref={field}
              readOnly
              rows={4}
              aria-label={page("link")}
              value={shown}
              onFocus={(event) => event.currentTarget.select()}
            />
            {outcome === "refused" && <p role="alert">{page("copyByHand")}</p>}
            {shown.length > LONGEST_FOR_MAIL && <p>{page("longLink", { length: shown.length })}</p>}
            {shown.includes("&map=") && <p>{page("needsMap")}</p>}
            {["localhost", "127.0.0.1"].includes(location.hostname) && (
              <p class="help">{page("localLink")}</p>
            )}
            <div class="buttons">
              {copyButton}
              <button type="button" class="button" onClick={save}>
                {page("saveRun")}
              </button>
              <button type="submit" class="button">
                {page("close")}
              </button>
            </div>
          </form>
        )}
      </dialog>
    </footer>
  );
}
