// The lab's words, and the names of what an experiment varies and measures.

import type { Estimate, Form, Param, Value } from "../../pkg/flurry";
import english from "../../strings/en/lab.json";
import { language, localised } from "../core/language";
import { labelSources } from "../core/messages";
import {
  decimal,
  type Entry,
  fill,
  formatNumber,
  paramWords,
  metricWords as sceneMetricWords,
  unitName,
} from "../core/strings";

const all = localised("lab", english);
export const { text } = all;
export const methods: Record<string, Entry> = all.methods;
export const fields: Record<string, Entry> = all.fields;
export const examples: Record<string, Entry> = all.examples;
const fluctuations: Record<string, Entry> = all.fluctuations;

labelSources.push((name) => {
  const own = { lab: text.method, lab_vary: text.vary, lab_aim: text.aims, lab_measure: text.measure }[name];
  return own ? { label: own } : fields[name.replace(/^lab_/, "")];
});

function withUnit(label: string, unit = ""): string {
  return unit ? `${label} (${unitName(unit)})` : label;
}

export function paramName({ scene }: Form, { name, unit }: Param): string {
  return withUnit(paramWords(scene, name).label, unit);
}

/** Also of a metric's fluctuation, such as `polarity.binder`. */
export function metricWords({ scene }: Form, name: string): Entry {
  const [metric, suffix] = name.split(".");
  const own = metric === "duration" ? all.duration : sceneMetricWords(scene, metric);
  if (!suffix) return own;
  const { label, help } = fluctuations[suffix];
  return { label: fill(label, { metric: own.label }), help };
}

export function metricName(form: Form, name: string): string {
  return withUnit(metricWords(form, name).label, form.metrics.find((own) => own.name === name)?.unit);
}

/** An option is given by its name or by its index. */
export function valueName({ scene }: Form, param: Param, value: Value): string {
  if (param.kind !== "choice") return decimal(value);
  const option = typeof value === "number" ? param.options[value] : value;
  return paramWords(scene, param.name).options?.[option] ?? (option === "on" ? text.on : text.off);
}

export function optimiserName(optimiser: string): string {
  return fields.optimiser.options?.[optimiser] ?? optimiser;
}

export function estimateText({ mean, margin }: Estimate): string {
  if (Number.isNaN(margin)) return formatNumber(mean);
  // Two digits of the margin, but no more than four of the mean.
  const magnitude = Math.max(margin, Math.abs(mean) / 100) || 10;
  const digits = Math.min(Math.max(1 - Math.floor(Math.log10(magnitude)), 0), 20);
  const { format } = new Intl.NumberFormat(language.value, {
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
  });
  return `${format(mean)} ± ${format(margin)}`;
}

export function timeText(seconds: number): string {
  const [unit, length] = seconds > 5400 ? ["hour", 3600] : seconds > 90 ? ["minute", 60] : ["second", 1];
  const format = new Intl.NumberFormat(language.value, { style: "unit", unit, unitDisplay: "short" });
  return format.format(Math.max(1, Math.round(seconds / length)));
}
