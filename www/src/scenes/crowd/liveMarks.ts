// What can be placed while a run goes on: barriers, carts and counting lines.

import type { BarrierReport } from "../../../pkg/flurry";
import type { Session } from "../../core/session";
import { fill, formatNumber, words } from "../../core/strings";
import type { Frame } from "../../render/look";
import { marksOf } from "./drawing";
import { BARRIER, KNOWING, LINE, palette } from "./palette";
import { band, type FloorPoint, type Pen } from "./pen";

/** Beyond this many, barriers go without their numbers. */
export const MOST_NUMBERED = 12;
/** In metres. A line so short is taken for a door, and its tag keeps clear of the queue round it. */
const DOOR = { widest: 1.5, queue: 3.5 };

export function barriers(session: Session): BarrierReport[] {
  if (marksOf(session, "barrier").length === 0) return [];
  const selected = Number(session.get("selected"));
  return session.core.crowdBarriers(selected > 0 ? selected - 1 : undefined);
}

function drawBarriers(pen: Pen, session: Session): void {
  const all = barriers(session);
  for (const [index, { ends, stands, isKnown }] of all.entries()) {
    if (!pen.shows(ends[0][2])) continue;
    if (isKnown) pen.stroke(ends, KNOWING, 14);
    pen.stroke(ends, BARRIER, stands ? 6 : 2, stands ? [] : [2, 5]);
    if (!stands) continue;
    pen.block(band(ends, 0.06), 1.1, BARRIER);
    pen.stroke(ends, "#fff", 2, [3, 7]);
    if (all.length <= MOST_NUMBERED) pen.tag(ends, String(index + 1), BARRIER);
  }
}

function drawCarts(pen: Pen, frame: Frame): void {
  const { ink } = palette(frame);
  for (const { numbers } of marksOf(frame.session, "cart")) {
    const way = [0, 2].map((at) => [numbers[at], numbers[at + 1], numbers[4]]);
    if (pen.shows(numbers[4])) pen.stroke(way, `${ink}70`, 1.5, [2, 6]);
  }
  for (const { place, heading, speed } of frame.session.core.crowdCarts()) {
    const [x, z, height] = place;
    if (!pen.shows(height)) continue;
    const along = (...ends: number[]): FloorPoint[] =>
      ends
        .map((metres) => metres - speed * frame.lag)
        .map((ahead) => [x + heading[0] * ahead, z + heading[1] * ahead, height]);
    pen.block(band(along(-0.48, 0.48), 0.36), 0.7, ink);
    pen.block(band(along(-0.38, 0.2), 0.27), 1, "#e2b23a");
  }
}

function drawLines(pen: Pen, session: Session): void {
  const { text } = words.crowd;
  const all = session.core.crowdLines();
  for (const [index, { ends, strip, crossed, flow, meanFlow }] of all.entries()) {
    if (!pen.shows(ends[0][2])) continue;
    if (session.get("diagram") === "on" && index === all.length - 1) pen.fill(band(ends, strip), `${LINE}22`);
    pen.stroke(ends, LINE, 3, [6, 5]);
    const label = session.core.finished
      ? fill(text.lineResult, {
          crossed: formatNumber(crossed),
          flow: meanFlow ? formatNumber(meanFlow) : "–",
        })
      : fill(text.lineFigures, { crossed: formatNumber(crossed), flow: formatNumber(flow) });
    const isDoor = Math.hypot(ends[0][0] - ends[1][0], ends[0][1] - ends[1][1]) < DOOR.widest;
    pen.tag(ends, all.length > 1 ? `${index + 1} · ${label}` : label, LINE, isDoor ? DOOR.queue : 0);
  }
}

export function drawLiveMarks(pen: Pen, frame: Frame): void {
  drawLines(pen, frame.session);
  drawBarriers(pen, frame.session);
  drawCarts(pen, frame);
}
