// The crowd's two pictures: a plan seen from above, and a model to turn round.

import { Scene, Vector3 } from "three";
import type { Session } from "../../core/session";
import type { Frame, Look } from "../../render/look";
import { fillPlain, fillSky } from "../../render/paint";
import { Viewpoint } from "../../render/viewpoint";
import { Figures } from "./figures";
import { FloorPlan } from "./floorPlan";
import { Guides } from "./guides";
import { Model } from "./model";
import { ModelTiles } from "./modelTiles";
import { People } from "./people";
import { PlanTiles } from "./planTiles";
import { Smoke } from "./smoke";
import { Tiler } from "./tiles";

/** The field of view, in degrees. A narrow one looks like a photograph of a model. */
const ANGLE = 24;

export function planLook(session: Session): Look {
  const viewpoint = Viewpoint.flat(session.description.peek().stage.size, "down");
  const [plan, people, guides] = [new FloorPlan(viewpoint), new People(viewpoint), new Guides(viewpoint)];
  const [tiler, tiles] = [new Tiler(), new PlanTiles(viewpoint)];
  const smoke = new Smoke(viewpoint);
  const scene = new Scene().add(smoke.mesh, people.mesh);
  const drawTiles = (context: CanvasRenderingContext2D, frame: Frame, moving: boolean): void => {
    const moves = ["field", "search", "density"].includes(String(session.get("show")));
    if (moves === moving) tiles.draw(context, frame, tiler.update(frame, guides.fieldKey(frame)));
  };
  return {
    viewpoint,
    drawBackdrop(context, frame) {
      plan.draw(context, frame);
      drawTiles(context, frame, false);
    },
    agents(frame) {
      smoke.update(frame);
      people.update(frame);
      return scene;
    },
    drawAgents(context, frame) {
      smoke.draw(context, frame);
      people.draw(context, frame);
    },
    drawOverlay(context, frame) {
      drawTiles(context, frame, true);
      guides.draw(context, frame);
    },
    dispose() {
      for (const part of [smoke, people]) part.dispose();
    },
  };
}

export function modelLook(session: Session): Look {
  const { stage, terrain } = session.description.peek();
  const [[width, depth], [low, high]] = [stage.size, terrain?.heights ?? [0, 0]];
  const radius = Math.hypot(width, depth, high - low) / 2;
  const target = new Vector3(
    width / 2,
    low + (terrain?.file ? 0.35 : 0.1) * (high - low),
    depth / 2 + (innerWidth < innerHeight ? 0 : 0.06) * radius,
  );
  // The terrace is low, and its people are what there is to see.
  const margin = session.get("plan") === "terrace" ? 0.74 : innerWidth < innerHeight ? 1.03 : 0.92;
  const distance = (margin * radius) / Math.tan((ANGLE * Math.PI) / 360);
  const eye = new Vector3(0.3, session.get("plan") === "maze" ? 1.3 : 0.72, 0.8)
    .setLength(distance)
    .add(target);
  const viewpoint = Viewpoint.orbit(eye.toArray(), target.toArray(), ANGLE);
  viewpoint.camera.near = distance / 80;
  Object.assign(viewpoint.controls, { zoomToCursor: true, maxPolarAngle: Math.PI / 2 });

  const model = new Model(new Vector3(width / 2, (low + high) / 2, depth / 2), radius);
  const [figures, guides, tiler, tiles] = [
    new Figures(viewpoint),
    new Guides(viewpoint),
    new Tiler(),
    new ModelTiles(),
  ];
  const smoke = new Smoke(viewpoint);
  const scene = new Scene().add(model.group, tiles.mesh, figures.mesh, smoke.mesh);
  return {
    viewpoint,
    drawBackdrop(context, { theme, isPlain }) {
      if (isPlain) return fillPlain(context, theme === "dark" ? "#0b111c" : "#fff");
      const [top, bottom] = theme === "dark" ? ["#18243a", "#0b111c"] : ["#dfe4ea", "#c5c9cd"];
      fillSky(context, 0, viewpoint.height, [
        [0, top],
        [1, bottom],
      ]);
    },
    agents(frame) {
      model.update(frame);
      tiles.update(frame, tiler.update(frame, guides.fieldKey(frame)));
      smoke.update(frame);
      figures.update(frame);
      return scene;
    },
    // Without WebGL the plan is shown in its place.
    drawAgents() {},
    drawOverlay: (context, frame) => guides.draw(context, frame),
    restore: () => model.castShadows(),
    dispose() {
      for (const part of [model, tiles, figures, smoke]) part.dispose();
    },
  };
}
