// Asks the core to explain the flock, no more often than the answer can change or the page can afford.

import type { Description, Playground } from "../../../pkg/flurry";
import { LIVE_OPERATIONS } from "../../core/readings";
import type { Session } from "../../core/session";

/** An answer that took longer than this many milliseconds is kept for `REST` times as long. */
const QUICK = 3;
const REST = 6;

interface Answer {
  description: Description;
  steps: number;
  value: unknown;
  keepUntil: number;
  reminder?: number;
}

const answers = new Map<string, Answer>();

/** Each gives `undefined` where there is nothing to show, or where it would cost too much. */
const PROBES = {
  mind: (core, session) => core.flockMind(Number(session.get("selected")) - 1, LIVE_OPERATIONS),
  trace: (core, session) => core.programTrace(Number(session.get("selected")) - 1, LIVE_OPERATIONS),
  species: (core) => core.programSpecies(),
  histograms: (core) => core.programHistograms(),
  tracks: (core) => core.heldTracks(),
  centre: (core) => core.flockCentre(),
  predators: (core) => core.flockPredators(),
  survey: (core) => core.flockSurvey(),
  field: (core) => core.flockField(),
  dial: (core) => core.flockDial(),
  group: (core) => core.flockGroups(LIVE_OPERATIONS),
  crowding: (core) => core.flockCrowding(LIVE_OPERATIONS),
  role: (core, session) => core.flockRoles(session.get("emergent") === "on", LIVE_OPERATIONS),
  hulls: (core) => core.flockHulls(LIVE_OPERATIONS),
  graph: (core) => core.flockSightLines(LIVE_OPERATIONS),
  hierarchy: (core) => core.flockHierarchy(),
  voices: (core) => core.flockVoices(LIVE_OPERATIONS),
} satisfies Record<string, (core: Playground, session: Session) => unknown>;

type Probes = typeof PROBES;

export function probe<Name extends keyof Probes>(session: Session, name: Name): ReturnType<Probes[Name]> {
  return ask(session, name) as ReturnType<Probes[Name]>;
}

function ask(session: Session, name: keyof Probes): unknown {
  const [known, description, began] = [answers.get(name), session.description.peek(), performance.now()];
  if (known?.description === description) {
    if (known.steps === session.gpu.heldStep) return known.value;
    if (began < known.keepUntil) {
      // If the run is paused in the meantime, the picture must still catch up.
      known.reminder ??= window.setTimeout(
        () => answers.get(name) === known && session.refresh(),
        known.keepUntil - began + 200,
      );
      return known.value;
    }
  }
  const answer = PROBES[name](session.core, session);
  const cost = performance.now() - began;
  answers.set(name, {
    description,
    steps: session.gpu.heldStep,
    value: answer,
    keepUntil: cost > QUICK ? began + REST * cost : 0,
  });
  return answer;
}
