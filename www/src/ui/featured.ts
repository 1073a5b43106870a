// Which of a scene's many controls come first, and which the user has changed.

import type { Control as Row } from "../../pkg/flurry";
import { HAS_WEBGPU } from "../core/gpu/engine";
import type { Session } from "../core/session";
import { paramWords } from "../core/strings";
import { featuredIn } from "../render/look";
import { sceneModules } from "../scenes";

/** What a program declares has names like `my_gap`. */
const isOwn = (name: string): boolean => name.startsWith("my_");

function isChanged({ value, base }: Row): boolean {
  return value !== base;
}

/** Where the graphics card cannot be used, a link that asks for it can still be told not to. */
function offersEngine({ relevant, value }: Row): boolean {
  return (relevant && HAS_WEBGPU) || value === "gpu";
}

/** The controls that apply now. The transport has the playback group. */
export function rowsOf(session: Session): Row[] {
  return session.description.value.controls.filter(
    (row) =>
      row.param.group !== "playback" && (row.param.name === "engine" ? offersEngine(row) : row.relevant),
  );
}

export function rowsNamed(session: Session, names: string[]): Row[] {
  const rows = rowsOf(session);
  return [...new Set(names)].flatMap((name) => rows.filter(({ param }) => param.name === name));
}

/** What differs from the preset, each under the control that shows it. */
export function changesOf(session: Session): { row: Row; label: string }[] {
  const { scene } = session.description.value;
  const edited = sceneModules[scene].edited?.(session) ?? {};
  return rowsOf(session).flatMap((row) => {
    const { name } = row.param;
    const label = edited[name] ?? (isChanged(row) && paramWords(scene, name).label);
    return label ? { row, label } : [];
  });
}

export function featuredRows(session: Session): Row[] {
  const { controls } = featuredIn(sceneModules, session);
  const rows = rowsOf(session);
  // Another model or another floor has controls that the preset could not foresee.
  const isRecast =
    controls.length === 0 ||
    rows.some((row) => isChanged(row) && row.param.kind === "choice" && row.param.applies === "restart");
  const more = rows.filter(({ param }) => isOwn(param.name) || (isRecast && param.main));
  return rowsNamed(session, [...controls, ...more.map(({ param }) => param.name)]);
}

export function featuredMeasures(session: Session): string[] {
  const names = session.description.value.metrics.map(({ name }) => name);
  return [...names.filter(isOwn), ...featuredIn(sceneModules, session).measures];
}

/** The preset brings its own measures, so those that were followed go. */
export function openPreset(session: Session, scene: string, preset: string): void {
  session.openScene(`scene=${scene}&preset=${preset}`);
  if (session.framing("plot")) session.frame({ plot: undefined });
}
