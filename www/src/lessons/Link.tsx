import type { VNode } from "preact";

/** A quiet button. Where several have one label, `of` tells them apart for a screen reader. */
export function Link({ label, of, onClick }: { label: string; of?: string; onClick(): void }): VNode {
  return (
    <button type="button" aria-label={of && `${label}: ${of}`} onClick={onClick}>
      {label}
    </button>
  );
}
