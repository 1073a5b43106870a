import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { page } from "../core/strings";

interface Props {
  label: string;
  text(): string;
  /** Plain http and some frames have no clipboard. */
  onRefused(): void;
  class?: string;
  /** What it says afterwards, if not just “Copied”. */
  copied?(): string | undefined;
}

export function CopyButton({ label, text, onRefused, class: extra = "", copied }: Props): VNode {
  const [isCopied, setCopied] = useState(false);
  const copy = async (): Promise<void> => {
    const content = text();
    try {
      await navigator.clipboard.writeText(content);
      setCopied(true);
      setTimeout(() => setCopied(false), 1800);
    } catch {
      onRefused();
    }
  };
  return (
    <button type="button" class={`button ${extra}`} aria-live="polite" onClick={copy}>
      {isCopied ? (copied?.() ?? page("copied")) : label}
    </button>
  );
}
