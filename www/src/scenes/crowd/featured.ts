import type { Session } from "../../core/session";
import type { Featured } from "../../render/look";
import { marksOf } from "./drawing";

const ESCAPE = "target select barrier line";
const STREAMS = "select barrier line";

const PRESETS: Record<string, Featured> = {
  evacuation: ["count speed crowd_cost show plan", `${ESCAPE} door`, "remaining"],
  bottleneck: ["count time_gap speed show", ESCAPE, "remaining"],
  counterflow: ["count opposing keep_right", STREAMS, "mean_speed"],
  lanes: ["count opposing keep_right trails", STREAMS, "mean_speed"],
  crossing: ["count speed personal_space", STREAMS, "mean_speed"],
  "collapsed-passage": ["members teams sight", "select barrier", "loner_trip team_trip"],
  chase: ["runners count speed", "target select barrier", "mean_speed"],
  storeys: ["count stairs_down view", ESCAPE, "remaining"],
  panic: ["door_width runners pushers falls", ESCAPE, "remaining fallen"],
  "two-exits": ["crowd_cost door_width count show", ESCAPE, "remaining"],
  "closing-exit": ["sight members count", ESCAPE, "remaining"],
  carts: ["cart_speed group count", "cart select erase", "mean_speed"],
  corridor: ["count time_gap speed", "select line", "mean_speed"],
  station: ["count opposing stairs_up view", ESCAPE, "remaining"],
  search: ["heuristic turn_penalty smoothing plan", "ends barrier", "expanded"],
  editor: ["count speed show plan", "wall door exit start erase", "remaining"],
  town: ["count speed show view", ESCAPE, "remaining"],
  maze: ["count show view", ESCAPE, "remaining"],
  "full-hall": ["exits count speed show", ESCAPE, "remaining"],
  "walk-graph": ["spacing body_width slope show", "target select", "remaining"],
  wheelchairs: ["children wheelchairs count view", "select barrier target", "adult_time wheelchair_time"],
  errands: ["arrivals stop_time alarm", "counter wait select erase", "queueing queue_time"],
  fire: ["detection smoke_speed members count", "fire barrier select", "remaining caught"],
};

/** What a mark brings to any preset: its kinds, its controls and its measure. */
const BROUGHT = [
  ["counter wait", "arrivals stop_time", "queueing"],
  ["fire", "await_alarm detection", "caught"],
];

/** A counting line brings its flow, and a drawn plan or a search its tools. */
export function featured(session: Session): Featured | undefined {
  const { preset } = session.description.value;
  if (!PRESETS[preset]) return undefined;
  let [controls, , measures] = PRESETS[preset];
  for (const [kinds, more, measure] of BROUGHT) {
    if (!measures.includes(measure) && marksOf(session, ...kinds.split(" ")).length > 0)
      [controls, measures] = [`${controls} ${more}`, `${measures} ${measure}`];
  }
  // Some plans have a line of their own, which is no mark.
  const hasLine = !Number.isNaN(session.core.measure(["crossed"], 0)[0]);
  const task =
    session.get("show") === "search" ? "search" : session.get("plan") === "drawn" ? "editor" : preset;
  return [controls, PRESETS[task][1], hasLine ? `${measures} flow` : measures];
}
