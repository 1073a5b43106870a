// The winter night, seen from within the snow.

import type { Session } from "../../../core/session";
import type { Frame, Look } from "../../../render/look";
import { fillPlain } from "../../../render/paint";
import { setting } from "../read";
import { Flakes } from "./flakes";
import { Ground } from "./ground";
import type { Weather } from "./park";
import { drawSky, drawWood } from "./scenery";
import { WalkingCamera } from "./walkingCamera";

/** The pointer stirs the air at this share of the box's side ahead. */
const REACH = 0.26;
/** Simulated seconds between paintings of the ground while the snow gathers. */
const REPAINT = 1;

function weatherOf(session: Session): Weather {
  const wind = Math.hypot(setting(session, "wind_x"), setting(session, "wind_z"));
  return { lit: session.get("lamps") === "on", visibility: 42 / (1 + (wind / 9) ** 2) + 4 };
}

export function nightLook(session: Session): Look {
  const camera = new WalkingCamera(REACH * setting(session, "box_size"));
  const { viewpoint } = camera;
  const [flakes, ground] = [new Flakes(viewpoint), new Ground(viewpoint)];
  let painted: { context: CanvasRenderingContext2D; transform: DOMMatrix; time: number } | undefined;
  let lastTime: number | undefined;

  const drawBackdrop = (context: CanvasRenderingContext2D, frame: Frame): void => {
    const weather = weatherOf(session);
    painted = { context, transform: context.getTransform(), time: frame.time };
    ground.draw(context, frame, drawSky(context, viewpoint, weather), weather);
    drawWood(context, viewpoint, weather);
  };
  /** The picture asks for the backdrop only when the view changes, but the ground changes by itself. */
  const showGatheredSnow = (frame: Frame): void => {
    if (!painted || frame.isPlain || !ground.whitening || Math.abs(frame.time - painted.time) < REPAINT)
      return;
    const { context, transform } = painted;
    context.save();
    context.setTransform(transform);
    drawBackdrop(context, frame);
    context.restore();
  };

  return {
    viewpoint,
    prepare(frame) {
      camera.update(setting(session, "stroll") * Math.max(0, frame.time - (lastTime ?? frame.time)));
      lastTime = frame.time;
    },
    drawBackdrop: (context, frame) =>
      frame.isPlain ? fillPlain(context, "#0c1532") : drawBackdrop(context, frame),
    agents(frame) {
      showGatheredSnow(frame);
      return flakes.update(frame);
    },
    drawAgents(context, frame) {
      showGatheredSnow(frame);
      flakes.draw(context, frame);
    },
    dispose: () => flakes.dispose(),
  };
}
