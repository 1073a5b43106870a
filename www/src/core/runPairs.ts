import type { Playground } from "../../pkg/flurry";

/** The pairs of a core's run alone, with nothing about the page. */
export function runPairs(core: Playground, replay: boolean): string {
  const names = ["paused", ...core.describe().framing.map(([name]) => name)];
  const isOfRun = (pair: string): boolean => !names.includes(pair.split("=")[0]) && !pair.startsWith("lab_");
  return core.link(replay).split("&").filter(isOfRun).join("&");
}
