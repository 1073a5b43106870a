import type { Session } from "../../core/session";
import { words } from "../../core/strings";
import type { Look, SceneModule } from "../../render/look";
import { fillPlain } from "../../render/paint";
import { lazy } from "../../ui/Lazy";
import { Birds } from "./birds";
import { Cards, Legend, Overlay } from "./Cards";
import { createViewpoint, Follower } from "./camera";
import { featured } from "./featured";
import { drawField, drawMovers } from "./field";
import { drawNumbers } from "./hierarchy";
import { drawLines, Trails } from "./lines";
import { drawMind } from "./mind";
import { Panel } from "./Panel";
import { Animals } from "./program/animals";
import { drawTrace } from "./program/arrows";
import { GpuPainter } from "./program/gpuPainter";
import { histogramChart } from "./program/Histogram";
import { habitatOf } from "./program/habitats";
import { isMurmuration } from "./program/read";
import { Silhouettes } from "./program/silhouettes";
import { drawActors, drawScenery, hasActors } from "./scenery";
import { drawSky } from "./sky";
import { cameraOf, Space } from "./space";
import { tools } from "./tools";
import { playsTracks } from "./tracks/held";

const FormulaEditor = lazy(() => import("./FormulaEditor"));
const Charts = lazy(() => import("./tracks/Charts"));

function createLook(session: Session): Look {
  const viewpoint = createViewpoint(session);
  const isTroop = session.get("model") === "troop";
  const isProgram = session.get("model") === "program";
  const [birds, follower, trails] = [
    isProgram ? new Animals() : new Birds(isTroop),
    new Follower(),
    new Trails(),
  ];
  const [silhouettes, gpuPainter] = [new Silhouettes(), new GpuPainter()];
  const painter = (): Birds | Animals | Silhouettes => (isMurmuration(session) ? silhouettes : birds);
  const isOn = (name: "trails" | "hulls" | "graph" | "hierarchy" | "music"): boolean =>
    session.get(name) === "on";
  let space = new Space(session, viewpoint);
  return {
    viewpoint,
    prepare(frame) {
      space = new Space(session, viewpoint, frame.lag);
      follower.move(space, frame);
    },
    drawBackdrop(context, frame) {
      const habitat = isProgram ? habitatOf(frame) : undefined;
      if (habitat) habitat.painters[Number(space.isSolid)](context, space);
      else if (isTroop) drawField(context, space);
      else if (frame.isPlain) fillPlain(context, "#fff");
      else drawSky(context, space);
      drawScenery(context, space, frame, habitat?.stone);
    },
    agents: (frame) => painter().update(space, frame),
    drawAgents: (context, frame) => painter().draw(context, space, frame),
    drawAgentsOnGpu(canvas, frame) {
      const own = painter();
      if (!(own instanceof Birds)) gpuPainter.draw(canvas, space, own.drawings(space, frame));
    },
    drawOverlay(context, frame) {
      if (isOn("trails")) trails.draw(context, space, frame);
      Object.assign(context, { lineCap: "round", lineJoin: "round" });
      if (isTroop) drawMovers(context, space, frame.lag);
      if (isOn("graph")) drawLines(context, space, "graph");
      if (isOn("hulls")) drawLines(context, space, "hulls");
      if (!playsTracks(session)) drawActors(context, space, frame);
      if (isOn("hierarchy")) drawNumbers(context, space);
      (isProgram ? drawTrace : drawMind)(context, space);
    },
    isOverlayEmpty: (frame) =>
      !(
        isTroop ||
        (["trails", "graph", "hulls", "hierarchy"] as const).some(isOn) ||
        hasActors(frame) ||
        Number(session.get("selected")) > 0
      ),
    dispose() {
      birds.dispose();
      silhouettes.dispose();
      gpuPainter.dispose();
    },
  };
}

export const flock: SceneModule = {
  lookKey: (session) =>
    `${session.description.peek().stage.size} ${session.get("camera")} ${session.get("model")}`,
  createLook,
  population: ({ core }) => core.view("id")?.length ?? 0,
  isSpectacle: (session) => cameraOf(session) === "shore" && session.get("selected") === 0,
  tools,
  featured,
  editors: { formula_weight: FormulaEditor },
  edited: (session): Record<string, string> =>
    session.get("formula") ? { formula_weight: words.flock.text.formula } : {},
  Panel,
  Cards,
  Key: Legend,
  chart(session) {
    const chart = String(session.get("chart"));
    const name = words.flock.params.chart.options?.[chart] ?? chart;
    return chart === "none" ? histogramChart(session) : { name, View: Charts };
  },
  Overlay,
};
