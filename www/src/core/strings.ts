// Every word that the page shows comes from www/strings.

import { computed, signal } from "@preact/signals";
import english from "../../strings/en/page.json";
import englishUnits from "../../strings/en/units.json";
import { language, localised } from "./language";

export interface Entry {
  label: string;
  help: string;
  /** For a tool whose label is too long for its button. It is a part of the label. */
  short?: string;
  options?: Record<string, string>;
  /** Of a preset: the words for the sliders, measures and species that its program declares. */
  declared?: Record<string, Entry>;
}

export interface SceneWords {
  label: string;
  groups: Record<string, string>;
  presets: Record<string, Entry>;
  params: Record<string, Entry>;
  metrics: Record<string, Entry>;
  tools: Record<string, Entry>;
  text: Record<string, string>;
}

const SCENE_FILES: Record<string, () => Promise<{ default: SceneWords }>> = {
  flock: () => import("../../strings/en/flock.json"),
  crowd: () => import("../../strings/en/crowd.json"),
  snow: () => import("../../strings/en/snow.json"),
};

/** The words of the scenes that have been loaded. */
export const words: Record<string, SceneWords> = {};

export async function loadWords(scene: string): Promise<void> {
  const { default: english } = await SCENE_FILES[scene]();
  words[scene] ??= localised(scene, english);
}

/** Those of the present preset. */
export const declaredWords = signal<Entry["declared"]>(undefined);

/** What a user's program declares has no entry, and shows by its name: `my_top_speed` is "top speed". */
function unlisted(name: string): Entry {
  return declaredWords.value?.[name] ?? { label: name.replace(/^my_/, "").replaceAll("_", " "), help: "" };
}

export function paramWords(scene: string, name: string): Entry {
  return words[scene].params[name] ?? unlisted(name);
}

export function metricWords(scene: string, name: string): Entry {
  return words[scene].metrics[name] ?? unlisted(name);
}

const pageText = localised("page", english);

const units: Record<string, string> = localised("units", englishUnits);

/** Most units are symbols, and the same in every language. */
export function unitName(unit: string): string {
  return Object.hasOwn(units, unit) ? units[unit] : unit;
}

export function fill(text: string, values: Record<string, string | number>): string {
  return text.replace(/\{(\w+)\}/g, (_, name: string) =>
    typeof values[name] === "number" ? decimal(values[name]) : String(values[name]),
  );
}

export function page(key: keyof typeof pageText, values: Record<string, string | number> = {}): string {
  return fill(pageText[key], values);
}

/** It is known before the scene's own words have come. */
export function tabLabel(scene: string): string {
  return pageText[`${scene}Tab` as keyof typeof pageText];
}

const formats = computed(() => ({
  small: new Intl.NumberFormat(language.value, { maximumSignificantDigits: 2 }),
  usual: new Intl.NumberFormat(language.value, { minimumFractionDigits: 2, maximumFractionDigits: 2 }),
  whole: new Intl.NumberFormat(language.value, { maximumFractionDigits: 0 }),
}));

/** A number written with a point, as by `toFixed`, with the language's own decimal mark. */
export function decimal(number: number | string): string {
  return String(number).replace(".", formats.value.small.format(0.5).charAt(1));
}

/** A measured value, to as many digits as can be read while it moves. */
export function formatNumber(value: number): string {
  if (Number.isNaN(value)) return "–";
  const { small, usual, whole } = formats.value;
  if (Number.isInteger(value) || Math.abs(value) >= 100) return whole.format(value);
  return (Math.abs(value) < 0.1 ? small : usual).format(value);
}
