import { MOUSE, TOUCH } from "three";
import type { Session } from "../../core/session";
import type { Look, SceneModule } from "../../render/look";
import { Viewpoint } from "../../render/viewpoint";
import { Flakes } from "./flakes";
import { drawNight } from "./night";

function createLook(session: Session): Look {
  const [box] = session.description.peek().stage.size;
  const viewpoint = Viewpoint.orbit([0, 0, box / 3], [0, 0, 0], 55);
  Object.assign(viewpoint.controls, {
    enableRotate: false,
    mouseButtons: { LEFT: MOUSE.PAN, RIGHT: MOUSE.PAN },
    touches: { ONE: TOUCH.PAN, TWO: TOUCH.DOLLY_PAN },
  });
  const flakes = new Flakes(viewpoint, box);
  return {
    viewpoint,
    drawBackdrop: (context) => drawNight(context, viewpoint.width, viewpoint.height),
    agents: (frame) => flakes.update(frame),
    drawAgents: (context, frame) => flakes.draw(context, frame),
    dispose: () => flakes.dispose(),
  };
}

export const snow: SceneModule = {
  lookKey: (session) => session.description.peek().stage.size.join(),
  createLook,
  tools: () => [],
};
