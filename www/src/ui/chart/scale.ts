// How values become places on a chart, and colours.

import { language } from "../../core/language";
import { theme } from "../../core/theme";

export interface Axis {
  name: string;
  low: number;
  high: number;
  logarithmic?: boolean;
  /** Values with their words, in place of round numbers. */
  ticks?: [number, string][];
}

export type Scale = (value: number) => number;

export function scale({ low, high, logarithmic }: Axis, from: number, to: number): Scale {
  const warp = logarithmic ? Math.log : Number;
  return (value) =>
    from + (to - from) * (low === high ? 0.5 : (warp(value) - warp(low)) / (warp(high) - warp(low)));
}

/** The least and the greatest of those that are numbers. */
export function extent(values: number[]): [number, number] {
  const known = values.filter(Number.isFinite);
  if (known.length === 0) return [0, 1];
  return [known.reduce((a, b) => Math.min(a, b)), known.reduce((a, b) => Math.max(a, b))];
}

/** An axis that holds these values with room to spare. With zero on it, small changes do not look large. */
export function axisOver(name: string, values: number[], fromZero = true): Axis {
  const [low, high] = extent(fromZero ? [0, ...values] : values);
  const room = (high - low) * 0.06 || 1;
  return { name, low: low === 0 ? 0 : low - room, high: high + room };
}

export function tickText(value: number): string {
  const notation = Math.abs(value) >= 10_000 ? "compact" : "standard";
  return new Intl.NumberFormat(language.value, { notation, maximumSignificantDigits: 4 }).format(value + 0);
}

/** About `most` round values, or fewer. */
export function ticks(axis: Axis, most: number): [number, string][] {
  const [low, high] = extent([axis.low, axis.high]);
  const rough = (high - low) / Math.max(most, 2);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const straight = Array.from(
    { length: 2 + (high - low) / step },
    (_, index) => (Math.ceil(low / step - 1e-9) + index) * step,
  );
  const ratios = Array.from(
    { length: 45 },
    (_, index) => [1, 2, 5][index % 3] * 10 ** (Math.floor(index / 3) - 6),
  );
  const within = (value: number): boolean => value >= low - rough * 1e-6 && value <= high + rough * 1e-6;
  const values =
    low === high ? [low] : (axis.logarithmic && high / low >= 5 ? ratios : straight).filter(within);
  const all = axis.ticks ?? values.map((value): [number, string] => [value, tickText(value)]);
  return all.filter((_, index) => index % Math.ceil(all.length / (most + 1)) === 0);
}

/** Lines differ in their dashes too, so that colour is not their only mark. */
const DASHES = ["", "9 5", "2 5", "12 4 2 4", "5 3", "1 9"];
const ON_LIGHT = ["#4a3cc4", "#c2410c", "#00705a", "#5d5870", "#a21a7c", "#1f1d2e"];
const ON_DARK = ["#aca4ff", "#ffa45c", "#4fd6b0", "#b9b5ca", "#ff8fd6", "#ffffff"];

export function pen(index: number): { stroke: string; "stroke-dasharray": string } {
  const colours = theme.value === "dark" ? ON_DARK : ON_LIGHT;
  return { stroke: colours[index % colours.length], "stroke-dasharray": DASHES[index % DASHES.length] };
}

/** From dark to light, so that it also reads without colour. */
const RAMP = [
  [30, 20, 78],
  [88, 48, 150],
  [178, 66, 134],
  [242, 128, 84],
  [252, 228, 140],
];

export function heat(share: number): string {
  const along = Math.min(Math.max(share, 0), 0.9999) * (RAMP.length - 1);
  const [from, to] = RAMP.slice(Math.floor(along));
  return `rgb(${from.map((own, channel) => Math.round(own + (to[channel] - own) * (along % 1))).join()})`;
}
