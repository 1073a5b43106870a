// A pupil's part in a pooled curve: a run settles, a metric is averaged, and the point joins a table and a plot.

import { signal } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { Pool, RecordedPoint, Step } from "../../pkg/flurry";
import { compiled } from "../core/engine";
import { startJob } from "../core/jobs";
import { word } from "../core/messages";
import type { Player } from "../core/player";
import { runPairs } from "../core/runPairs";
import type { Notice, Session } from "../core/session";
import { decimal, fill, formatNumber, page } from "../core/strings";
import { openRun } from "../lessons/navigation";
import { text as lessonText, metricLabel, paramLabel } from "../lessons/words";
import { amend, keepWork, work, workOn } from "../lessons/work";
import { ICONS, IconButton } from "../ui/Icon";
import { Scatter, usePoolStep } from "./Scatter";
import { text } from "./words";

const MOST_POINTS = 40;

/** The picture plays the run while a worker measures the very same one. */
interface Recording extends Omit<RecordedPoint, "mean"> {
  /** The settings that it began with, and the count of the page's runs then. */
  pairs: string;
  run: number;
}

/** It outlives the step's view, which is made anew when a seat's run is opened. */
const underWay = signal<Recording | undefined>(undefined);

/** Playing faster does not change a run. */
function settingsOf({ core }: Session): string {
  return runPairs(core, false).replace(/&tempo=[^&]*/, "");
}

interface WaitProps {
  player: Player;
  step: Step;
  recording: Recording;
  onEnd(outcome?: number | Notice): void;
}

function Waiting({ player, step, recording: { pairs, run }, onEnd }: WaitProps): VNode {
  const { session } = player;
  const pool = usePoolStep(step);
  const [settle, end] = useMemo(() => pool.steps(), [pool]);
  const [mean, setMean] = useState<number>();
  useEffect(() => {
    void player.take(end, false);
    const stop = startJob(compiled, { pooled: step, pairs }, (report) => {
      if (typeof report === "object" && "mean" in report) setMean(report.mean);
      else if (typeof report !== "number") onEnd((report as Notice | undefined) ?? lessonText.checksStopped);
    });
    document.querySelector(".record .waiting")?.scrollIntoView({ block: "center" });
    return () => {
      stop();
      if (underWay.peek()?.run === run) underWay.value = undefined;
    };
  }, []);
  const steps = player.steps.value;
  const hasPlayed = steps >= end || player.finished.value;
  useEffect(() => {
    if (session.runs.peek() !== run || settingsOf(session) !== pairs) onEnd(text.interrupted);
    else if (hasPlayed && mean !== undefined) onEnd(mean);
  }, [session.description.value, hasPlayed, mean]);
  return (
    <>
      <p class="waiting">
        <span role="status">{steps < settle ? text.settling : text.averaging}</span>
        <progress max={end} value={steps} aria-label={text.record} />
      </p>
      <div class="buttons">
        <button type="button" class="button" onClick={() => player.take(end - session.core.steps, true)}>
          {text.skip}
        </button>
        <button type="button" class="button" onClick={() => onEnd()}>
          {page("cancel")}
        </button>
      </div>
    </>
  );
}

export default function RecordPoint({
  player,
  lesson,
  step,
}: {
  player: Player;
  lesson: string;
  step: Step;
}): VNode {
  const { session } = player;
  const { metric, param } = step.checks.pool as Pool;
  const { scene } = session.description.value;
  const pool = usePoolStep(step);
  const recording = underWay.value;
  const [trouble, setTrouble] = useState<Notice>();
  const [removed, setRemoved] = useState<RecordedPoint>();
  const points = workOn(lesson).points?.[step.id] ?? [];
  const typed = work.current.value.seat ?? "";
  const seat = /^\d+$/.test(typed) && +typed >= 1 && +typed <= pool.mostSeats ? +typed : undefined;

  const change = (next: (own: RecordedPoint[]) => RecordedPoint[]): void =>
    amend(lesson, ({ points: all }) => ({ points: { ...all, [step.id]: next(all?.[step.id] ?? []) } }));
  const add = (point: RecordedPoint): void => {
    const isReplaced = ({ value, mean, seat }: RecordedPoint): boolean =>
      seat ? Boolean(point.seat) : value === point.value && mean === point.mean;
    change((own) => [...own.filter((other) => !isReplaced(other)), point]);
    setRemoved(undefined);
  };
  const remove = (point: RecordedPoint): void => {
    change((own) => own.filter((other) => other !== point));
    setRemoved(point);
  };
  const record = (seat?: number): void => {
    const given = seat && pool.seat(seat);
    if (given) openRun(session, `${step.start}&${param}=${given.value}&seed=${given.seed}`);
    else session.restart();
    const [pairs, run] = [settingsOf(session), session.runs.peek()];
    underWay.value = { pairs, run, value: Number(session.core.get(param)), seat };
    setTrouble(undefined);
  };
  const finish = (outcome?: number | Notice): void => {
    if (typeof outcome !== "number") setTrouble(outcome);
    else if (recording)
      add({ value: recording.value, mean: Number(outcome.toPrecision(5)), seat: recording.seat });
    underWay.value = undefined;
  };
  const seated = points.find((point) => point.seat && point.seat === seat);
  const [xName, yName] = [paramLabel(scene, param), metricLabel(scene, metric)];
  return (
    <div class="record">
      {recording ? (
        <Waiting player={player} step={step} recording={recording} onEnd={finish} />
      ) : (
        <>
          <div class="buttons">
            <button
              type="button"
              class="button"
              disabled={points.length >= MOST_POINTS}
              onClick={() => record()}
            >
              {text.record}
            </button>
            {removed && (
              <button type="button" class="button" onClick={() => add(removed)}>
                {page("undo")}
              </button>
            )}
          </div>
          <div class="buttons">
            <label>
              {text.yourSeat}
              <input
                type="text"
                inputMode="numeric"
                maxLength={3}
                value={typed}
                aria-invalid={Boolean(typed && !seat)}
                onInput={(event) => keepWork({ seat: event.currentTarget.value.trim() })}
              />
            </label>
            <button type="button" class="button" disabled={!seat} onClick={() => record(seat)}>
              {text.recordSeat}
            </button>
          </div>
          <p class="help">
            {seat
              ? fill(text.seatHas, { seat, param: xName, value: pool.seat(seat).value })
              : fill(text.seatHelp, { most: pool.mostSeats })}
          </p>
        </>
      )}
      <p role="status">
        {trouble && word(trouble)}
        {seat && seated && !recording && (
          <>
            {text.readAloud} <b class="code">{pool.code(seat, seated.mean) ?? text.noCode}</b>
          </>
        )}
      </p>
      {points.length > 0 && <Scatter step={step} points={points} shape={0.4} />}
      {points.length > 0 && (
        <table>
          <thead>
            <tr>
              <th scope="col">{xName}</th>
              <th scope="col">{yName}</th>
              <td />
            </tr>
          </thead>
          <tbody>
            {points
              .toSorted((a, b) => a.value - b.value)
              .map((point, index) => (
                <tr key={index}>
                  <td>{decimal(point.value)}</td>
                  <td>{formatNumber(point.mean)}</td>
                  <td>
                    <IconButton icon={ICONS.close} label={text.removePoint} onClick={() => remove(point)} />
                  </td>
                </tr>
              ))}
          </tbody>
        </table>
      )}
    </div>
  );
}
