// One pupil's work on one lesson, as a page. With no answers it is a blank worksheet.

import type { VNode } from "preact";
import type { Answer, Block, HandIn, Lesson, Reply, Step, StepWork } from "../../pkg/flurry";
import { fullLink } from "../core/address";
import { language } from "../core/language";
import { decimal, fill, formatNumber } from "../core/strings";
import { sceneOfStep } from "../lessons/library";
import { Prose } from "../lessons/Prose";
import { Sketch } from "../lessons/Sketch";
import { text as lessonText, metricLabel, paramLabel, settingsInWords } from "../lessons/words";
import { text } from "./words";

export function ReplayLink({ pairs }: { pairs: string }): VNode | null {
  if (!pairs) return null;
  return (
    <a href={fullLink(pairs)} target="_blank" rel="noreferrer">
      {lessonText.replay}
    </a>
  );
}

/** An answer as the pupil saw it. */
export function InWords({ answer, given }: { answer: Answer; given: string }): VNode {
  const choice = answer.form === "choice" && given ? answer.choices[Number(given)] : undefined;
  if (choice !== undefined) return <Prose text={choice} inline />;
  const hasUnit = answer.form === "number" && !given.trim().endsWith(answer.unit);
  return <>{hasUnit ? `${given} ${answer.unit}` : given}</>;
}

export function Plots({ step, work }: { step: Step; work?: StepWork }): VNode {
  return (
    <div class="sketches">
      {work?.plots.map((plot, index) => (
        <div key={index}>
          <Sketch
            capture={{ ...plot, scene: sceneOfStep(step), settings: Object.fromEntries(plot.settings) }}
          />
          <ReplayLink pairs={plot.replay} />
        </div>
      ))}
    </div>
  );
}

function Answered({ answer, reply }: { answer: Answer; reply?: Reply }): VNode {
  const given = reply?.given ?? "";
  return (
    <>
      {answer.form === "choice" ? (
        answer.choices.map((choice, index) => (
          <div class={given === `${index}` ? "choice chosen" : "choice"} key={index}>
            {given === `${index}` ? "☒" : "☐"} <Prose text={choice} inline />
          </div>
        ))
      ) : (
        <p class={given ? "answer short" : "answer"}>
          <InWords answer={answer} given={given} />
        </p>
      )}
      {reply?.later && (
        <p class="later">
          <i>{text.later}</i> <InWords answer={answer} given={reply.later} />
        </p>
      )}
    </>
  );
}

/** What the teacher's page adds to a step. */
export interface Remarks {
  checks: VNode;
  program?: string;
}

interface StepProps {
  step: Step;
  number: number;
  work?: StepWork;
  remarks?: Remarks;
}

function StepSection({ step, number, work, remarks }: StepProps): VNode {
  const { pool } = step.checks;
  const [scene, proof] = [sceneOfStep(step), work?.solved];
  const settings = Object.fromEntries(proof?.settings ?? []);
  const program = remarks?.program ?? settings.program;
  const asked = ({ kind, key, text: question, answer }: Block): VNode => (
    <div class="asked" key={key}>
      <b>{lessonText.kinds[kind as "try"]}</b>
      <div>
        <Prose text={question} />
        {answer && <Answered answer={answer} reply={work?.answers.find((reply) => reply.key === key)} />}
        {kind === "challenge" && (
          <p class="answer short">
            {proof ? `${lessonText.solved} ${settingsInWords(scene, settings)}` : lessonText.unsolved}{" "}
            {proof && <ReplayLink pairs={proof.replay} />}
          </p>
        )}
        {kind === "challenge" && remarks?.checks}
      </div>
    </div>
  );
  return (
    <section>
      <h2>
        {number}. {step.title}
      </h2>
      {step.blocks.filter(({ kind, answer }) => answer || kind === "try" || kind === "challenge").map(asked)}
      {program && program !== settings.formula && <pre>{program}</pre>}
      {pool && work && work.points.length > 0 && (
        <table>
          <tr>
            <th scope="row">{paramLabel(scene, pool.param)}</th>
            {work.points.map(({ value }, index) => (
              <td key={index}>{decimal(value)}</td>
            ))}
          </tr>
          <tr>
            <th scope="row">{metricLabel(scene, pool.metric)}</th>
            {work.points.map(({ mean }, index) => (
              <td key={index}>{formatNumber(mean)}</td>
            ))}
          </tr>
        </table>
      )}
      <Plots step={step} work={work} />
    </section>
  );
}

interface Props {
  lesson: Lesson;
  handIn: HandIn;
  /** With it, Flurry can read the page once it is saved. */
  link?: string;
  remarks?(step: number): Remarks;
}

export function Paper({ lesson, handIn: { name, time, steps }, link, remarks }: Props): VNode {
  const day = new Date(time);
  const date = Number.isNaN(day.getTime())
    ? ""
    : day.toLocaleDateString(language.value, { dateStyle: "long" });
  return (
    <>
      <h1>{lesson.title}</h1>
      <p>{fill(lessonText.signed, { name: name || "_".repeat(24), date })}</p>
      {lesson.steps.map((step, index) => (
        <StepSection
          key={step.id}
          step={step}
          number={index + 1}
          work={steps.find(({ id }) => id === step.id)}
          remarks={remarks?.(index)}
        />
      ))}
      {link && (
        <p>
          <a href={link} target="_blank" rel="noreferrer">
            {text.openInFlurry}
          </a>
        </p>
      )}
    </>
  );
}
