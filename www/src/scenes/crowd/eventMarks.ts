// Counters with their queues, waiting areas, and flames.

import type { EventsReport, FireReport, StopReport } from "../../../pkg/flurry";
import type { Session } from "../../core/session";
import { decimal, fill, words } from "../../core/strings";
import type { Frame } from "../../render/look";
import { marksOf } from "./drawing";
import { FLAME, STOP } from "./eventTools";
import { ERRAND, FIRE } from "./palette";
import { band, type Pen } from "./pen";
import { onScreen } from "./space";

/** Nothing where there is neither a stop, a fire nor an alarm. */
export function events(session: Session): EventsReport | undefined {
  const hasAlarm = Number(session.get("alarm")) > 0 || session.get("await_alarm") === "on";
  if (!hasAlarm && marksOf(session, "counter", "wait", "fire").length === 0) return undefined;
  return session.core.crowdEvents();
}

function drawStop(pen: Pen, session: Session, { id, spots, facing }: StopReport): void {
  const mark = marksOf(session, "counter", "wait").find((mark) => mark.id === id);
  const [x, z, height] = spots[0];
  if (!mark || !pen.shows(height)) return;
  const errand = decimal(mark.numbers[STOP.errand]);
  if (mark.kind === "wait") {
    const [x0, z0, x1, z1] = mark.numbers;
    const outline = [x0, x1, x1, x0, x0].map((across, at) => [across, at & 2 ? z1 : z0, height]);
    pen.fill(outline, `${ERRAND}14`);
    pen.stroke(outline, ERRAND, 1.5, [5, 5]);
    pen.badge(outline[0], errand, ERRAND);
    return;
  }
  const ahead = (metres: number): number[] => [x + facing[0] * metres, z + facing[1] * metres, height];
  pen.stroke(spots, `${ERRAND}90`, 2, [1, 6]);
  pen.block(band([ahead(0.4), ahead(0.8)], 0.7), 1, ERRAND);
  pen.badge(ahead(0.9), errand, ERRAND);
}

function drawFire(pen: Pen, { place, radius, burns }: FireReport, time: number): void {
  const { context, viewpoint } = pen;
  const seen = pen.shows(place[2]) && onScreen(viewpoint, place);
  if (!seen) return;
  const size = Math.max(radius * seen.scale, 11);
  context.save();
  context.translate(seen.x, seen.y);
  context.scale(size, size);
  if (burns) {
    const glow = context.createRadialGradient(0, 0, 0, 0, 0, 2.6);
    glow.addColorStop(0, `${FIRE[1]}c0`);
    glow.addColorStop(1, `${FIRE[0]}00`);
    context.fillStyle = glow;
    context.fillRect(-3, -3, 6, 6);
  } else context.globalAlpha = 0.4;
  context.translate(0, 0.9);
  for (const [layer, colour] of FIRE.entries()) {
    const [scale, flicker] = [0.125 - 0.036 * layer, burns ? 0.1 * Math.sin(time * (7 + 2 * layer)) : 0];
    const flame = new Path2D();
    flame.addPath(
      new Path2D(FLAME),
      new DOMMatrix([scale, 0, flicker * scale, scale * (1 + flicker), 0, 0]).translate(-12, -22),
    );
    context.fillStyle = colour;
    context.fill(flame);
  }
  context.restore();
}

export function drawEvents(pen: Pen, { session, time }: Frame): void {
  const { stops = [], fires = [] } = events(session) ?? {};
  for (const stop of stops) drawStop(pen, session, stop);
  for (const fire of fires) drawFire(pen, fire, time);
}

/** What the selected person is doing of their errands. */
export function errandText(session: Session, id: number): string | undefined {
  const { errand, ahead, secondsLeft } = session.core.crowdErrand(id) ?? {};
  const { text } = words.crowd;
  if (errand === undefined) return undefined;
  if (secondsLeft !== undefined) return fill(text.errandServed, { errand, seconds: Math.ceil(secondsLeft) });
  return ahead ? fill(text.errandQueue, { errand, ahead }) : fill(text.errandGoing, { errand });
}
