// A lesson on the projector: one large question at a time, beside the picture.

import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import type { Answer, Block, Lesson, Step } from "../../pkg/flurry";
import { text as classText } from "../class/words";
import { fullLink } from "../core/address";
import type { Player } from "../core/player";
import { decimal, fill } from "../core/strings";
import { LONGEST_FOR_QR, QrCode, QrSquares } from "../ui/dialogs/QrCode";
import { text as dialogText } from "../ui/dialogs/words";
import { Controls, useStepFrame } from "./Bench";
import { useSharedPairs } from "./classLink";
import { openRun, stepIndex } from "./navigation";
import { Prose } from "./Prose";
import { useStepRun } from "./stepRun";
import { text } from "./words";
import "./presenter.css";

/** Each question or instruction has a slide, and a step with none has one of its text. */
function slidesOf({ blocks, title }: Step): Pick<Block, "kind" | "text" | "answer">[] {
  const asked = blocks.filter(({ kind, answer }) => answer || kind === "try" || kind === "challenge");
  const told = blocks.find(({ kind }) => kind === "text")?.text ?? title;
  return asked.length > 0 ? asked : [{ kind: "text", text: told, answer: undefined }];
}

/** A guide gives each step's results as an item of its last numbered list. */
function expected({ guide }: Lesson, index: number): string | undefined {
  return [...guide.matchAll(new RegExp(`^${index + 1}\\. +(.*)`, "gm"))].at(-1)?.[1];
}

function rightNumber(answer?: Answer): string | undefined {
  if (answer?.form !== "number" || answer.right === undefined) return undefined;
  return `${decimal(answer.right)}${answer.margin > 0 ? ` ± ${decimal(answer.margin)}` : ""} ${answer.unit}`;
}

/** Always in sight for latecomers, and the whole screen at a click. */
function ClassCode({ link, title }: { link: string; title: string }): VNode {
  const [isLarge, setLarge] = useState(false);
  if (link.length > LONGEST_FOR_QR) return <p class="help class-code">{dialogText.tooLongForQr}</p>;
  return (
    <>
      <button type="button" class="class-code" aria-label={text.classCode} onClick={() => setLarge(true)}>
        <QrSquares link={link} />
      </button>
      {isLarge && <QrCode link={link} title={title} onClose={() => setLarge(false)} />}
    </>
  );
}

export function Presenter({ player, lesson }: { player: Player; lesson: Lesson }): VNode {
  const { session } = player;
  const index = stepIndex(session, lesson);
  const step = lesson.steps[index];
  const slides = slidesOf(step);
  const [shown, show] = useState({ index, slide: 0, isRevealed: false });
  const { slide, isRevealed } = shown.index === index ? shown : { slide: 0, isRevealed: false };
  const { kind, text: question, answer } = slides[slide] ?? slides[0];
  const { isReady } = useStepRun(session, lesson, step, false);
  const pairs = useSharedPairs(lesson);
  useStepFrame(player, step);

  const exists = (by: number): boolean => slide + by in slides || index + by in lesson.steps;
  const turn = (by: number): void => {
    if (slide + by in slides) show({ index, slide: slide + by, isRevealed: false });
    else if (exists(by)) {
      const next = lesson.steps[index + by];
      show({ index: index + by, slide: by > 0 ? 0 : slidesOf(next).length - 1, isRevealed: false });
      openRun(session, next.start, true, { step: `${index + by + 1}` });
    }
  };
  const reveal = (): void => {
    show({ index, slide, isRevealed: !isRevealed });
    if (!isRevealed && !step.checks.still) player.play();
  };
  // A presenter's remote sends these two keys.
  useLayoutEffect(() => {
    const follow = (event: KeyboardEvent): void => {
      const by = { PageDown: 1, PageUp: -1 }[event.key];
      if (!by || document.querySelector("dialog[open]")) return;
      event.preventDefault();
      turn(by);
    };
    addEventListener("keydown", follow);
    return () => removeEventListener("keydown", follow);
  });
  useEffect(() => void document.querySelector(".presenter")?.parentElement?.scrollTo(0, 0), [index, slide]);

  const right = answer?.form === "choice" ? answer.right : undefined;
  // The guide's results would also answer the step's later questions.
  const result =
    rightNumber(answer) ?? (right === undefined && kind !== "predict" ? expected(lesson, index) : undefined);
  return (
    <article class="presenter" lang={lesson.about.language || undefined}>
      <header>
        <div>
          <p class="links">
            <button type="button" onClick={() => session.frame({ lesson_view: undefined })}>
              {text.stopPresenting}
            </button>
            {step.checks.pool && (
              <button type="button" onClick={() => session.frame({ lesson_view: "pool" })}>
                {classText.poolPoints}
              </button>
            )}
          </p>
          <h3>
            <small>{fill(text.step, { number: index + 1, count: lesson.steps.length })}</small>
            {step.title}
          </h3>
        </div>
        {pairs && <ClassCode link={fullLink(pairs)} title={lesson.title} />}
      </header>
      {slide === 0 && kind !== "text" && step.blocks[0].kind === "text" && (
        <Prose text={step.blocks[0].text} />
      )}
      <div class="posed" aria-live="polite">
        {kind !== "text" && kind !== "picture" && <h4>{text.kinds[kind]}</h4>}
        <Prose text={question} />
        {answer?.form === "choice" && (
          <ol type="A">
            {answer.choices.map((choice, other) => (
              <li key={other} class={isRevealed && other === right ? "right" : undefined}>
                {isRevealed && other === right && (
                  <b role="img" aria-label={text.rightAnswer}>
                    ✓
                  </b>
                )}
                <Prose text={choice} inline />
              </li>
            ))}
          </ol>
        )}
        {isRevealed && result && (
          <div class="right">
            <Prose text={result} />
          </div>
        )}
      </div>
      {step.blocks.map(({ key, picture, text }) => picture && <img key={key} src={picture} alt={text} />)}
      {isReady && <Controls player={player} step={step} />}
      <div class="buttons pinned">
        <button type="button" class="button" disabled={!exists(-1)} onClick={() => turn(-1)}>
          {text.back}
        </button>
        <button type="button" class="button primary" onClick={reveal}>
          {isRevealed ? text.hide : text.reveal}
        </button>
        <button type="button" class="button" disabled={!exists(1)} onClick={() => turn(1)}>
          {text.onward}
        </button>
      </div>
    </article>
  );
}
