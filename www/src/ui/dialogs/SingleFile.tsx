// Downloads the whole site as one file. The service worker does not store that second copy.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { download } from "../../core/files";
import { text } from "./words";

export function SingleFile(): VNode {
  const [state, setState] = useState<"idle" | "fetching" | "failed">("idle");
  const save = async (): Promise<void> => {
    setState("fetching");
    const response = await fetch("./flurry.html");
    if (!response.ok) throw new Error(response.statusText);
    download("flurry.html", await response.blob());
    setState("idle");
  };
  return (
    <>
      <button
        type="button"
        class="button"
        disabled={state === "fetching"}
        onClick={() => save().catch(() => setState("failed"))}
      >
        {text.singleFile}
      </button>
      {state === "fetching" && <progress aria-label={text.singleFile} />}
      {state === "failed" && <p role="alert">{text.noSingleFile}</p>}
    </>
  );
}
