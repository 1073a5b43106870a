import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { page } from "../core/strings";
import { lazy } from "../ui/Lazy";

export const Manual = lazy(() => import("./Manual"));

/** `start` is the name of a page of docs/. */
export function ManualButton({ start }: { start: string }): VNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <button type="button" class="button" onClick={() => setOpen(true)}>
        {page("manual")}
      </button>
      {isOpen && <Manual start={start} onClose={() => setOpen(false)} />}
    </>
  );
}
