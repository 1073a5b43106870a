// What a step shows of the scene: its controls, its tools and its measures.

import type { VNode } from "preact";
import { useLayoutEffect } from "preact/hooks";
import type { Step } from "../../pkg/flurry";
import type { Player } from "../core/player";
import { SceneControl } from "../ui/Control";
import { lazy } from "../ui/Lazy";
import { isOffered } from "./work";
import "./bench.css";

const RunProgram = lazy(() => import("../editor/RunProgram"));

/** Those that the step plots, and those of its goal. */
export function metricsOf({ checks: { plotted, goal } }: Step): string[] {
  const goals = goal?.conditions.map(({ metric }) => metric) ?? [];
  return [...new Set([...plotted, ...goals])].filter((metric) => metric !== "time");
}

/** Has the page around the lesson show only what the step names. */
export function useStepFrame({ session, readings }: Player, step: Step): void {
  useLayoutEffect(() => {
    session.access.narrowed.value = step.controls;
    readings.asked.value = metricsOf(step);
    return () => {
      session.access.narrowed.value = undefined;
      readings.asked.value = undefined;
    };
  }, [step]);
}

export function Controls({ player, step }: { player: Player; step: Step }): VNode {
  const { session } = player;
  const rows = session.description.value.controls.filter(
    ({ param, relevant }) => relevant && isOffered(step, param.name),
  );
  const names = new Set([...step.controls, ...rows.map(({ param }) => param.name)]);
  const control = (name: string): VNode | undefined => {
    const row = rows.find(({ param }) => param.name === name);
    // A reset goes back to where the step began, and not to the preset.
    const start = new URLSearchParams(step.link).get(name) ?? row?.base ?? "";
    const base = row?.param.kind === "choice" ? start : Number(start);
    return row && <SceneControl key={name} row={{ ...row, base }} session={session} />;
  };
  return (
    <div class="step-controls">
      {step.program !== undefined && (
        <RunProgram key={step.id} player={player} place={step.id} start={step.program} />
      )}
      {[...names].map(control)}
    </div>
  );
}
