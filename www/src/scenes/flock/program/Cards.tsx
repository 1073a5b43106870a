// What explains a program's picture: the key to its animals, and the selected one's forces.

import type { VNode } from "preact";
import type { Player } from "../../../core/player";
import type { Session } from "../../../core/session";
import { decimal, fill, formatNumber, metricWords, page, words } from "../../../core/strings";
import { ICONS, IconButton } from "../../../ui/Icon";
import { probe } from "../probes";
import { labelOf } from "./arrows";
import { channels, SCALE, speciesColours, steerColours } from "./colours";
import { FIGURES, pathOf, toned } from "./figures";
import { readSpecies, readTrace } from "./read";
import { text } from "./words";
import "./program.css";

function nameOf(species: string): string {
  const { label } = metricWords("flock", `count_${species.toLowerCase()}`);
  return label.replace(/^count /, "");
}

export function SpeciesKey({ player: { session, readings } }: { player: Player }): VNode {
  // The numbers follow the run.
  readings.history.value;
  const all = readSpecies(session);
  const colours = speciesColours(all).map(channels);
  const usesScale = session.core.view("colour")?.some((colour) => colour >= 0 && colour < 2);
  return (
    <p class="legend species">
      {all.map(({ name, look, count }, index) => (
        <span key={name}>
          <svg viewBox="-1.5 -1.2 3 2.4" aria-hidden="true">
            {FIGURES[look].parts.map(({ tone, corners }, part) => (
              <path key={part} d={pathOf(corners)} fill={toned(colours[index], tone)} />
            ))}
          </svg>
          {nameOf(name)} <b>{formatNumber(count)}</b>
        </span>
      ))}
      {usesScale && (
        <span class="scale">
          {text.colour} 0<i style={{ background: `linear-gradient(to right, ${SCALE})` }} />1
        </span>
      )}
    </p>
  );
}

export function AnimalCard({ session }: { session: Session }): VNode | null {
  const number = Number(session.get("selected"));
  if (number === 0) return null;
  const trace = readTrace(session);
  const species = trace && probe(session, "species")[trace.species];
  const colours = steerColours(trace?.steers ?? []);
  return (
    <section class="card animal">
      <header>
        <h2>{species ? `${nameOf(species.name)} · ${fill(text.id, { id: number - 1 })}` : text.gone}</h2>
        {trace && <span class="help">{fill(text.neighbours, { count: trace.neighbours.length })}</span>}
        <IconButton icon={ICONS.close} label={page("close")} onClick={() => session.set("selected", 0)} />
      </header>
      {trace ? (
        <ul aria-label={words.flock.text.pull}>
          {trace.steers.map((steer, index) => (
            <li key={`${steer.line} ${steer.label}`}>
              <b style={{ background: colours[index] }}>{labelOf(steer)}</b>{" "}
              {decimal(Math.hypot(...steer.force).toFixed(2))}
            </li>
          ))}
        </ul>
      ) : (
        <p class="help">{text.goneHelp}</p>
      )}
    </section>
  );
}
