// Choosing a flake to follow by touching it, and going back to the view that it was chosen in.

import type { Params } from "../../../pkg/flurry";
import { views } from "../../core/engine";
import type { Session } from "../../core/session";
import type { Touch } from "../../render/look";
import type { Projected } from "../../render/viewpoint";
import { drawnRadius } from "./night/flakes";
import { ViewVolume } from "./night/viewVolume";
import { setting } from "./read";
import { eachShown } from "./slots";
import { THICKNESS } from "./wind";

/** How many pixels a finger may miss by. */
const REACH = 40;

let chosenIn: Params["view"] = "night";

/** Visits the flakes that a view shows, each with its place on the screen and its radius there. */
function eachOnScreen(
  { session, viewpoint }: Touch,
  visit: (slot: number, at: Projected | undefined, radius: number) => void,
): void {
  const volume = new ViewVolume(viewpoint);
  volume.aim(session);
  const [view, radius] = [session.get("view"), drawnRadius(session)];
  const slice = session.core.snowSlice()?.width ?? 0;
  const middle = setting(session, "box_size") / 2;
  const flakes = views(session.core, ["x", "y", "z", "size", "shown"]);
  const { x, y, z, size } = flakes;
  if (view === "night") {
    for (const slot of volume.choose(flakes, 1)) {
      const at = viewpoint.project(
        volume.nearest(x[slot], 0),
        volume.nearest(y[slot], 1),
        volume.nearest(z[slot], 2),
      );
      visit(slot, at, radius * size[slot] * (at?.scale ?? 0));
    }
    return;
  }
  eachShown(flakes, 1, (slot) => {
    if (view === "box") visit(slot, viewpoint.project(x[slot], y[slot], z[slot]), 0);
    else if (Math.abs(z[slot] - middle) < (slice * THICKNESS) / 2 && Math.max(x[slot], y[slot]) <= slice)
      visit(slot, viewpoint.project(x[slot], y[slot], 0), 0);
  });
}

/** Measured to a flake's rim, so that a large near one wins over the specks behind it. */
export function followNearest(touch: Touch): void {
  const { session, screen } = touch;
  const view = session.get("view") ?? "night";
  if (view === "flake") return;
  let [nearest, least] = [-1, REACH];
  eachOnScreen(touch, (slot, at, radius) => {
    const distance = at ? Math.hypot(at.x - screen[0], at.y - screen[1]) - radius : REACH;
    if (distance < least) [nearest, least] = [slot, distance];
  });
  if (nearest < 0) return;
  chosenIn = view;
  session.set("selected", nearest + 1);
  session.set("view", "flake");
}

export function stopFollowing(session: Session): void {
  session.set("view", chosenIn);
}
