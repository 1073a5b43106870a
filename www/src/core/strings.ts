// Every word that the page shows comes from www/strings.

import crowd from "../../strings/en/crowd.json";
import flock from "../../strings/en/flock.json";
import pageText from "../../strings/en/page.json";
import snow from "../../strings/en/snow.json";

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

export const words: Record<string, SceneWords> = { flock, crowd, snow };

export function fill(text: string, values: Record<string, string | number>): string {
  return text.replace(/\{(\w+)\}/g, (_, name: string) => String(values[name]));
}

export function page(key: keyof typeof pageText, values: Record<string, string | number> = {}): string {
  return fill(pageText[key], values);
}

const formats = {
  small: new Intl.NumberFormat("en", { maximumSignificantDigits: 2 }),
  usual: new Intl.NumberFormat("en", { minimumFractionDigits: 2, maximumFractionDigits: 2 }),
  whole: new Intl.NumberFormat("en", { maximumFractionDigits: 0 }),
};

/** A measured value, to as many digits as can be read while it moves. */
export function formatNumber(value: number): string {
  if (Number.isNaN(value)) return "–";
  if (Number.isInteger(value) || Math.abs(value) >= 100) return formats.whole.format(value);
  return (Math.abs(value) < 0.1 ? formats.small : formats.usual).format(value);
}
