import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { page } from "../core/strings";
import { lazy } from "../ui/Lazy";

const Manual = lazy(() => import("./Manual"));

/** `start` is the name of a page of docs/. */
export function ManualButton({ start, class: style = "button" }: { start: string; class?: string }): VNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <button type="button" class={style} onClick={() => setOpen(true)}>
        {page("manual")}
      </button>
      {isOpen && <Manual start={start} onClose={() => setOpen(false)} />}
    </>
  );
}
