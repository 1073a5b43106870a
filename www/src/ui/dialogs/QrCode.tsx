// A link as a QR code that fills the screen, for a class to scan from their seats.

import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { encode } from "uqr";
import { page } from "../../core/strings";
import { text } from "./words";

/** The bytes in the largest code, with the usual correction of errors. */
export const LONGEST_FOR_QR = 2331;
/** Past this a code has over 100 squares a side. */
export const DENSE_FOR_QR = 660;

export function QrSquares({ link }: { link: string }): VNode {
  const { size, data } = useMemo(() => encode(link, { ecc: "M", border: 4 }), [link]);
  const squares = data.flatMap((row, y) => row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : "")));
  return (
    <svg viewBox={`0 0 ${size} ${size}`} role="img" aria-label={text.qr} shape-rendering="crispEdges">
      <path d={squares.join("")} />
    </svg>
  );
}

export function QrCode({ link, title, onClose }: { link: string; title: string; onClose(): void }): VNode {
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => element.current?.showModal(), []);
  return (
    <dialog ref={element} class="qr" aria-label={text.qr} onClose={onClose}>
      <h2 dir="auto">{title || text.scan}</h2>
      <QrSquares link={link} />
      <button type="button" class="button" onClick={() => element.current?.close()}>
        {page("close")}
      </button>
    </dialog>
  );
}
