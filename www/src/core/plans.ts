// A picture of a plan waits for the user to check its walls before it replaces anything.

import { signal } from "@preact/signals";
import { Tracer } from "../../pkg/flurry";
import type { Session } from "./session";

/** What the plan view settles. */
export interface PlanSettings {
  picture_width: number;
  tracing: string;
}

export interface PendingPlan {
  name: string;
  tracer: Tracer;
  start: PlanSettings;
  /** With nothing, the picture is given up. */
  finish(settings?: PlanSettings): void;
}

export const pendingPlan = signal<PendingPlan | undefined>(undefined);

/** As `Session.openAsset`. A picture is shown first, unless it is the one that the link is waiting for. */
export async function openChecked(session: Session, asset: Uint8Array, name: string): Promise<boolean> {
  pendingPlan.peek()?.finish();
  const tracer = Tracer.of(asset);
  const { fileId, terrain } = session.description.peek();
  const isOwn = tracer?.id === fileId;
  if (!tracer || (isOwn && !terrain?.file) || session.core.lockStopsAsset(asset)) {
    tracer?.free();
    return session.openAsset(asset);
  }
  const start = isOwn
    ? { picture_width: Number(session.get("picture_width")), tracing: String(session.get("tracing") ?? "") }
    : { picture_width: Tracer.range("picture_width")[2], tracing: "" };
  const settings = await new Promise<PlanSettings | undefined>((done) => {
    const finish = (settings?: PlanSettings): void => {
      if (pendingPlan.peek()?.tracer === tracer) pendingPlan.value = undefined;
      done(settings);
    };
    pendingPlan.value = { name, tracer, start, finish };
  });
  // The view may be drawn once more before it goes.
  setTimeout(() => tracer.free(), 1000);
  return settings !== undefined && session.openAsset(asset, { ...settings });
}
