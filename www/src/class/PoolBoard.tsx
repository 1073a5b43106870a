// The class's points on the projector: from the codes that pupils read out, and from their hand-ins.

import type { VNode } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { LabExperiment, type Lesson, type RecordedPoint } from "../../pkg/flurry";
import { fullLink } from "../core/address";
import { compiled } from "../core/engine";
import { word } from "../core/messages";
import type { Notice } from "../core/session";
import { stored } from "../core/storage";
import { fill } from "../core/strings";
import { throttle } from "../core/throttle";
import type { Curve } from "../lab/charts/Curves";
import { CORES } from "../lab/job";
import { Pool as Workers } from "../lab/pool";
import { useClassPairs } from "../lessons/classLink";
import { text as lessonText } from "../lessons/words";
import { LinkButtons } from "../ui/dialogs/LinkButtons";
import type { Pupil } from "./roll";
import { Scatter, usePoolStep } from "./Scatter";
import { text } from "./words";

/** As typed, by the lesson's id and the step's. */
const typedCodes = stored<Record<string, string>>({
  name: "codes",
  version: 1,
  fallback: {},
  read: (parsed) =>
    Object.values(parsed as object).every((own) => typeof own === "string")
      ? (parsed as Record<string, string>)
      : undefined,
});

interface Sweep {
  curve?: Curve["points"];
  share?: number;
  trouble?: Notice;
}

/** Has the lab's workers measure a curve, which grows as they do. It leaves the lab's own results alone. */
function useSweep(link?: string): Sweep {
  const [sweep, setSweep] = useState<Sweep>({});
  useEffect(() => {
    if (!link) return;
    const experiment = new LabExperiment(link, [], []);
    const publish = (trouble?: Notice): void => {
      const [report, [done, total]] = [experiment.report(0), experiment.progress()];
      const points = report.kind === "sweep" ? report.points : [];
      const curve = points.map(({ at: [at], estimate: { mean, margin } }) => ({ at, mean, margin }));
      setSweep({ curve, share: done / total, trouble });
    };
    const later = throttle(300);
    const workers = new Workers(experiment, { module: compiled }, CORES, {
      changed: () => later(publish),
      ended(trouble) {
        later.cancel();
        publish(trouble);
      },
    });
    publish();
    workers.start();
    return () => {
      later.cancel();
      workers.stop();
      experiment.free();
    };
  }, [link]);
  return sweep;
}

export function PoolBoard({
  lesson,
  index,
  pupils,
}: {
  lesson: Lesson;
  index: number;
  pupils: Pupil[];
}): VNode {
  const step = lesson.steps[index];
  const pool = usePoolStep(step);
  const pairs = useClassPairs(lesson, index);
  const sweepLink = useMemo(() => pool.sweep(), [pool]);
  const [reveal, setReveal] = useState<"never" | "shown" | "hidden">("never");
  const { curve, share, trouble } = useSweep(reveal === "never" ? undefined : sweepLink);
  const key = `${lesson.id} ${step.id}`;
  const typed = typedCodes.current.value[key] ?? "";
  const { points: read, faults } = pool.readCodes(typed);
  // The code that is still being typed is not yet wrong.
  const said = faults.filter(
    ({ code }, at) => code !== "code-length" || at + 1 < faults.length || /\n\s*$/.test(typed),
  );
  const handed = pupils.flatMap(({ handIn }) => handIn.steps.find(({ id }) => id === step.id)?.points ?? []);
  const bySeat = new Map<number | undefined, RecordedPoint>(
    [...handed.filter(({ seat }) => seat), ...read].map((point) => [point.seat, point]),
  );
  return (
    <div class="pool-board">
      <Scatter
        step={step}
        points={[...bySeat.values()]}
        curve={reveal === "shown" ? curve : undefined}
        shape={0.6}
      />
      <div>
        <label>
          {text.codes}
          <textarea
            rows={5}
            maxLength={20_000}
            value={typed}
            placeholder={text.codesPlaceholder}
            onInput={(event) =>
              typedCodes.save({ ...typedCodes.current.peek(), [key]: event.currentTarget.value })
            }
          />
        </label>
        <div role="status">
          <p>{fill(text.pointCount, { count: bySeat.size })}</p>
          {[...said, ...(trouble ? [trouble] : [])].map((fault, at) => (
            <p class="fault" key={at}>
              {word(fault)}
            </p>
          ))}
        </div>
        <div class="buttons">
          <button
            type="button"
            class="button primary"
            onClick={() => setReveal(reveal === "shown" ? "hidden" : "shown")}
          >
            {reveal === "shown" ? lessonText.hide : lessonText.reveal}
          </button>
          {reveal === "shown" && (
            <a href={fullLink(sweepLink)} target="_blank" rel="noreferrer">
              {text.openInLab}
            </a>
          )}
        </div>
        {reveal === "shown" && !trouble && share !== 1 && (
          <progress value={share} aria-label={text.labCurve} />
        )}
        <p class="help">{text.poolHelp}</p>
        <div class="buttons">{pairs && <LinkButtons link={() => fullLink(pairs)} title={step.title} />}</div>
      </div>
    </div>
  );
}
