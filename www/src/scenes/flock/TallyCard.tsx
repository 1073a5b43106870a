// How a troop or prey are doing, what the prey have learned, and the way to the lab.

import type { VNode } from "preact";
import { LIVE_OPERATIONS } from "../../core/readings";
import type { Session } from "../../core/session";
import { formatNumber, words } from "../../core/strings";
import { lazy } from "../../ui/Lazy";
import { probe } from "./probes";

const PolicyDial = lazy(() => import("./PolicyDial"));

const { text, metrics } = words.flock;

export function TallyCard({ session }: { session: Session }): VNode {
  const isTroop = session.get("model") === "troop";
  const ofPrey = session.get("predators") === 0 ? ["neighbours"] : ["catches", "lifetime"];
  const names = isTroop ? ["stragglers", "collisions", "arrival_time"] : ofPrey;
  const dial = probe(session, "dial");
  const values = session.core.measure(names, LIVE_OPERATIONS);
  const unit = (name: string): string | undefined =>
    session.description.value.metrics.find((own) => own.name === name)?.unit;
  return (
    <section class="card tally">
      {names.map((name, index) => (
        <p key={name} title={metrics[name].help}>
          {metrics[name].label}
          <strong>
            {formatNumber(values[index])} {unit(name)}
          </strong>
        </p>
      ))}
      <button
        type="button"
        class="button"
        hidden={!(session.access.offersPresets || session.access.narrowed.value?.includes("tool:lab"))}
        onClick={() => session.frame({ lab: isTroop ? "tune" : "learn" })}
      >
        {isTroop ? text.tuneInLab : text.trainInLab}
      </button>
      {dial && <PolicyDial dial={dial} />}
      {!isTroop && !dial && session.get("behaviour") === "learned" && <p class="help">{text.notTrained}</p>}
    </section>
  );
}
