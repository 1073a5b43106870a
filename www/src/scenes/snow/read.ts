// Reading the snow's settings and probes.

import { Vector3 } from "three";
import { LIVE_OPERATIONS } from "../../core/readings";
import type { Session } from "../../core/session";

export function setting(session: Session, name: string): number {
  return Number(session.get(name));
}

export function probe(session: Session, name: string): Float32Array {
  return session.core.probe(name, new Float32Array(), LIVE_OPERATIONS);
}

/** A probe whose numbers come in threes. */
export function vectors(session: Session, name: string): Vector3[] {
  const numbers = probe(session, name);
  return Array.from({ length: numbers.length / 3 }, (_, index) =>
    new Vector3().fromArray(numbers, 3 * index),
  );
}
