// What can be placed while a run goes on: barriers, carts and the counting line.

import type { Session } from "../../core/session";
import { fill, formatNumber, words } from "../../core/strings";
import type { Frame } from "../../render/look";
import { marksOf } from "./drawing";
import { BARRIER, KNOWING, LINE, palette } from "./palette";
import { band, type FloorPoint, type Pen } from "./pen";
import { probe } from "./space";

/** Beyond this many, barriers go without their numbers. */
export const MOST_NUMBERED = 12;

export interface Barrier {
  /** Two ends, and the height. */
  span: Float32Array;
  stands: boolean;
  /** How many loners know of it. */
  loners: number;
  /** Bit 1 is set if the first team knows of it, and so on. */
  teams: number;
  /** Whether the selected person does. */
  isKnown: boolean;
}

export function barriers(session: Session): Barrier[] {
  if (marksOf(session, "barrier").length === 0) return [];
  const selected = Number(session.get("selected"));
  return probe(session, "barriers", 9, ...(selected > 0 ? [selected - 1] : [])).map((row) => ({
    span: row.subarray(0, 5),
    stands: row[5] > 0,
    loners: row[6],
    teams: row[7],
    isKnown: row[8] > 0,
  }));
}

function ends([x0, z0, x1, z1, height]: FloorPoint): FloorPoint[] {
  return [
    [x0, z0, height],
    [x1, z1, height],
  ];
}

/** The end that is farther up the plan, where a tag hides least. */
function upperEnd(span: FloorPoint): FloorPoint {
  return ends(span).sort((a, b) => a[1] - b[1] || b[0] - a[0])[0];
}

function drawBarriers(pen: Pen, session: Session): void {
  const all = barriers(session);
  for (const [index, { span, stands, isKnown }] of all.entries()) {
    if (!pen.shows(span[4])) continue;
    if (isKnown) pen.stroke(ends(span), KNOWING, 14);
    pen.stroke(ends(span), BARRIER, stands ? 6 : 2, stands ? [] : [2, 5]);
    if (!stands) continue;
    pen.block(band(span, 0.06), 1.1, BARRIER);
    pen.stroke(ends(span), "#fff", 2, [3, 7]);
    if (all.length <= MOST_NUMBERED) pen.tag(upperEnd(span), String(index + 1), BARRIER);
  }
}

function drawCarts(pen: Pen, frame: Frame): void {
  const { ink } = palette(frame);
  for (const { numbers } of marksOf(frame.session, "cart")) {
    if (pen.shows(numbers[4])) pen.stroke(ends(numbers), `${ink}70`, 1.5, [2, 6]);
  }
  for (const [x, z, height, dx, dz, speed] of probe(frame.session, "carts", 6)) {
    if (!pen.shows(height)) continue;
    const along = (from: number, to: number): number[] => [
      ...[from, to].flatMap((metres) => [
        x + dx * (metres - speed * frame.lag),
        z + dz * (metres - speed * frame.lag),
      ]),
      height,
    ];
    pen.block(band(along(-0.48, 0.48), 0.36), 0.7, ink);
    pen.block(band(along(-0.38, 0.2), 0.27), 1, "#e2b23a");
  }
}

function drawLine(pen: Pen, session: Session): void {
  const [span] = probe(session, "line", 6);
  if (!span || !pen.shows(span[4])) return;
  if (session.get("diagram") === "on") pen.fill(band(span, span[5]), `${LINE}22`);
  pen.stroke(ends(span), LINE, 3, [6, 5]);
  const [crossed, flow] = session.core.measure(["crossed", "flow"], 0).map((value) => value || 0);
  const figures = { crossed: formatNumber(crossed), flow: formatNumber(flow) };
  // Beside a narrow gate, so that the tag does not hide it.
  const isNarrow = Math.hypot(span[0] - span[2], span[1] - span[3]) < 1.5;
  pen.tag(upperEnd(span), fill(words.crowd.text.lineFigures, figures), LINE, isNarrow);
}

export function drawLiveMarks(pen: Pen, frame: Frame): void {
  drawLine(pen, frame.session);
  drawBarriers(pen, frame.session);
  drawCarts(pen, frame);
}
