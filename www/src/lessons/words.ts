// The lessons' own words, and the core's names put into words.

import type { Condition } from "../../pkg/flurry";
import english from "../../strings/en/lessons.json";
import { localised } from "../core/language";
import { decimal, metricWords, paramWords, words } from "../core/strings";

export const text = localised("lessons", english);

export function metricLabel(scene: string, metric: string): string {
  return metric === "time" ? text.time : scene in words ? metricWords(scene, metric).label : metric;
}

export function paramLabel(scene: string, name: string): string {
  return scene in words ? paramWords(scene, name).label : name;
}

/** Such as "Polarity > 0.9". */
export function conditionInWords(scene: string, { metric, sign, value, margin }: Condition): string {
  return `${metricLabel(scene, metric)} ${sign} ${decimal(value)}${margin > 0 ? ` ± ${decimal(margin)}` : ""}`;
}

/** A check's changes, of which those that set nothing stay as they are written. */
export function changesInWords(scene: string, changes: string[]): string {
  const one = (change: string): string => {
    const [, name, value] = /^(\w+)=(.*)/.exec(change) ?? [];
    return name ? settingsInWords(scene, { [name]: value }) : change;
  };
  return changes.map(one).join(" · ") || text.unchanged;
}

/** Such as "Alignment = 2, Edges = Walls". */
export function settingsInWords(scene: string, settings: Record<string, string>): string {
  const one = ([name, value]: [string, string]): string => {
    if (name === "formula") return `${text.formula} = ${value}`;
    if (name === "program") return text.program;
    const entry = words[scene]?.params[name];
    const option = entry?.options?.[value] ?? { on: text.on, off: text.off }[value];
    return `${paramLabel(scene, name)} = ${option ?? decimal(value)}`;
  };
  return Object.entries(settings).map(one).join(" · ");
}
