import type { VNode } from "preact";
import english from "../../strings/en/kept.json";
import { localised } from "../core/language";
import { storageCaveat } from "../core/storage";

const text = localised("kept", english);

/** Says that something is kept on the device, and beside it why that may not last. */
export function Kept({ children }: { children: string }): VNode {
  const caveat = storageCaveat.value;
  return (
    <p class="help kept">
      {caveat !== "unsaved" && children} {caveat && <strong>{text[caveat]}</strong>}
    </p>
  );
}
