// Every word that the page shows comes from www/strings.

import { computed } from "@preact/signals";
import crowd from "../../strings/en/crowd.json";
import flock from "../../strings/en/flock.json";
import english from "../../strings/en/page.json";
import snow from "../../strings/en/snow.json";
import { language, localised } from "./language";

export interface Entry {
  label: string;
  help: string;
  options?: Record<string, string>;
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

export const words: Record<string, SceneWords> = {
  flock: localised("flock", flock),
  crowd: localised("crowd", crowd),
  snow: localised("snow", snow),
};

const pageText = localised("page", english);

export function fill(text: string, values: Record<string, string | number>): string {
  return text.replace(/\{(\w+)\}/g, (_, name: string) =>
    typeof values[name] === "number" ? decimal(values[name]) : String(values[name]),
  );
}

export function page(key: keyof typeof pageText, values: Record<string, string | number> = {}): string {
  return fill(pageText[key], values);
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
