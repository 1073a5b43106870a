// Where nearest neighbours lie, round an animal that heads up the picture.

import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { fill } from "../../../core/strings";
import { theme } from "../../../core/theme";
import { text } from "./words";

/** Each cell is how far to the right, how far ahead, and its share of the neighbours. */
type Cells = number[][];

/** The percentages in the quarter ahead, in the two at the sides, and in the one behind. */
function sectors(cells: Cells): Record<"ahead" | "sides" | "behind", number> {
  const sums = { ahead: 0, sides: 0, behind: 0 };
  for (const [right, ahead, share] of cells) {
    // A cell on a diagonal lies half in each.
    const aside = (Math.sign(Math.abs(right) - Math.abs(ahead)) + 1) / 2;
    sums.sides += aside * share;
    sums.ahead += ((1 - aside) * share * (1 + Math.sign(ahead))) / 2;
    sums.behind += ((1 - aside) * share * (1 - Math.sign(ahead))) / 2;
  }
  const percent = (sum: number): number => Math.round((100 * sum) / (sums.ahead + sums.sides + sums.behind));
  return { ahead: percent(sums.ahead), sides: percent(sums.sides), behind: percent(sums.behind) };
}

export function NeighbourMap({ name, cells }: { name?: string; cells: Cells }): VNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const most = Math.max(0, ...cells.map((cell) => cell[2]));
  useEffect(() => {
    const element = canvas.current as HTMLCanvasElement;
    const side = Math.sqrt(cells.length) || 1;
    const context = Object.assign(element, { width: side, height: side }).getContext("2d");
    if (!context || most === 0) return;
    context.fillStyle = getComputedStyle(element).getPropertyValue("--accent");
    for (const [index, [, , share]] of cells.entries()) {
      context.globalAlpha = share / most;
      context.fillRect(index % side, Math.floor(index / side), 1, 1);
    }
  }, [cells, theme.value]);
  const shares = most > 0 ? sectors(cells) : undefined;
  return (
    <div class="map">
      <div class="stacked" aria-hidden="true">
        <canvas ref={canvas} />
        <svg viewBox="-2 -2 4 4" aria-hidden="true">
          <path d="M-2-2 2 2M2-2-2 2M0-1a1 1 0 0 0 0 2 1 1 0 0 0 0-2" />
          <path d="M0-.28.18.2 0 .09-.18.2z" />
        </svg>
      </div>
      <p class="help">
        {name && <strong>{name}</strong>}
        {shares &&
          (["ahead", "sides", "behind"] as const).map((sector) => (
            <span key={sector}>{fill(text[sector], { percent: shares[sector] })}</span>
          ))}
      </p>
    </div>
  );
}
