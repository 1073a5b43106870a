import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { page } from "../core/strings";

interface Props {
  label: string;
  text(): string;
  /** Plain http and some frames have no clipboard. */
  onRefused(): void;
  class?: string;
}

export function CopyButton({ label, text, onRefused, class: extra = "" }: Props): VNode {
  const [isCopied, setCopied] = useState(false);
  const copy = async (): Promise<void> => {
    const copied = text();
    try {
      await navigator.clipboard.writeText(copied);
      setCopied(true);
      setTimeout(() => setCopied(false), 1800);
    } catch {
      onRefused();
    }
  };
  return (
    <button type="button" class={`button ${extra}`} aria-live="polite" onClick={copy}>
      {isCopied ? page("copied") : label}
    </button>
  );
}
