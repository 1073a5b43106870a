// The lessons' own words, and the core's names put into words.

import english from "../../strings/en/lessons.json";
import { localised } from "../core/language";
import { decimal, words } from "../core/strings";

export const text = localised("lessons", english);

export function metricLabel(scene: string, metric: string): string {
  return metric === "time" ? text.time : (words[scene]?.metrics[metric]?.label ?? metric);
}

/** Such as "Alignment = 2, Edges = Walls". */
export function settingsInWords(scene: string, settings: Record<string, string>): string {
  const one = ([name, value]: [string, string]): string => {
    if (name === "formula") return `${text.formula} = ${value}`;
    const entry = words[scene]?.params[name];
    const option = entry?.options?.[value] ?? { on: text.on, off: text.off }[value];
    return `${entry?.label ?? name} = ${option ?? decimal(value)}`;
  };
  return Object.entries(settings).map(one).join(" · ");
}
