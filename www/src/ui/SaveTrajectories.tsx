// Writes the run's trajectories, by playing it again a little at a time.

import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Retrace } from "../../pkg/flurry";
import { download } from "../core/files";
import type { Session } from "../core/session";
import { fill, page } from "../core/strings";

interface Props {
  session: Session;
  /** Of the file. */
  name: string;
  text: Record<string, string>;
  /** One step in so many is written. */
  every?(): number;
}

const MOST_MEGABYTES = 500;
/** Milliseconds of work between the page's own turns, and operations between looks at the clock. */
const TURN = 25;
const OPERATIONS = 2_000_000;

/** Gives a way to stop it. `report` gets the share that is done, and nothing at the end. */
function write({ session, name, text, every }: Props, report: (share?: number) => void): () => void {
  const retrace = new Retrace(session.core, every?.() ?? 1);
  const parts: Blob[] = [];
  let bytes = 0;
  const turn = (): void => {
    const until = performance.now() + TURN;
    let [written, rows]: [string, string | undefined] = ["", ""];
    while (rows !== undefined && performance.now() < until) {
      rows = retrace.rows(OPERATIONS);
      written += rows ?? "";
    }
    parts.push(new Blob([written]));
    bytes += written.length;
    if (rows !== undefined && bytes < MOST_MEGABYTES * 1e6) {
      report(retrace.share);
      timer = setTimeout(turn);
      return;
    }
    if (rows !== undefined) session.notify(fill(text.trajectoriesCut, { megabytes: MOST_MEGABYTES }));
    download(name, new Blob(parts, { type: "text/plain" }));
    report();
  };
  let timer = setTimeout(turn);
  return () => {
    clearTimeout(timer);
    retrace.free();
  };
}

export function SaveTrajectories(props: Props): VNode {
  const { session, text } = props;
  const [share, setShare] = useState<number>();
  const isWriting = share !== undefined;
  useEffect(() => (isWriting ? write(props, setShare) : undefined), [isWriting, session]);
  const start = (): void => (session.core.steps > 0 ? setShare(0) : session.notify(text.trajectoriesEmpty));
  return (
    <>
      {isWriting && <progress value={share} aria-label={text.savingTrajectories} />}
      <button type="button" class="button" onClick={() => (isWriting ? setShare(undefined) : start())}>
        {isWriting ? page("cancel") : text.saveTrajectories}
      </button>
    </>
  );
}
