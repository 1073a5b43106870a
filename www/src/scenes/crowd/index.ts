import type { Session } from "../../core/session";
import { words } from "../../core/strings";
import type { SceneModule } from "../../render/look";
import { FundamentalDiagram } from "./FundamentalDiagram";
import { featured } from "./featured";
import { modelLook, planLook } from "./looks";
import { CrowdCards, Key, Overlay } from "./Overlay";
import { Panel } from "./Panel";
import { tools } from "./tools";

function wantsModel(session: Session): boolean {
  return session.description.peek().terrain?.hasModel === true && session.get("view") === "model";
}

export const crowd: SceneModule = {
  lookKey: (session) => `${session.description.peek().stage.size} ${wantsModel(session)}`,
  createLook: (session, hasWebGl) =>
    hasWebGl && wantsModel(session) ? modelLook(session) : planLook(session),
  tools,
  Panel,
  featured,
  Cards: CrowdCards,
  Key,
  chart: (session) =>
    session.get("diagram") === "on"
      ? { name: words.crowd.params.diagram.label, View: FundamentalDiagram }
      : undefined,
  Overlay,
};
