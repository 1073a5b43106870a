import type { Session } from "../../core/session";
import type { Look, SceneModule } from "../../render/look";
import { Viewpoint } from "../../render/viewpoint";
import { Birds } from "./birds";
import { drawSky } from "./sky";

function createLook(session: Session): Look {
  const { size } = session.description.peek().stage;
  const viewpoint = Viewpoint.flat(size, "up");
  const birds = new Birds(viewpoint);
  return {
    viewpoint,
    drawBackdrop(context, { description }) {
      drawSky(context, viewpoint.height * 0.97, 0, viewpoint.height);
      const scale = viewpoint.enterWorld(context);
      const { wraps } = description.stage;
      context.strokeStyle = wraps ? "rgb(255 255 255 / 0.4)" : "#2c2550";
      context.lineWidth = (wraps ? 1 : 3) / scale;
      context.setLineDash(wraps ? [4 / scale, 6 / scale] : []);
      context.strokeRect(0, 0, size[0], size[1]);
    },
    agents: (frame) => birds.update(frame),
    drawAgents: (context, frame) => birds.draw(context, frame),
    dispose: () => birds.dispose(),
  };
}

export const flock: SceneModule = {
  lookKey: (session) => session.description.peek().stage.size.join(),
  createLook,
  tools: () => [],
};
