// A game over the picture: its start, its clock, its end, and the score to beat that a link brings.

import { signal } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { fullLink } from "../../../core/address";
import type { Player } from "../../../core/player";
import type { Session } from "../../../core/session";
import { fill, words } from "../../../core/strings";
import { LinkButtons } from "../../../ui/dialogs/LinkButtons";
import { isGame } from "./read";
import { type Ruling, referee, roundScore } from "./referee";
import { game as text } from "./words";

/** The score that a link's `beat` claims. It outlasts that name, which goes when the user starts to play. */
interface Rival {
  claimed: number;
  /** The game that it was made in. */
  game: string;
  ruling?: Ruling;
  stop(): void;
}

const NO_PLOT: string[] = [];

const rival = signal<Rival | undefined>(undefined);
/** The value of `session.opened` when the user last started a game. */
let started = -1;

/** All that decides a game but its player. */
function gameOf(session: Session): string {
  const { seed, controls, marks, attachments } = session.description.peek();
  const values = controls.filter(({ param }) => param.applies !== "display").map(({ value }) => value);
  return JSON.stringify([
    seed,
    values,
    attachments,
    marks.filter(({ kind }) => !["helm", "lure"].includes(kind)),
  ]);
}

function meetRival(session: Session, beat: string): void {
  rival.peek()?.stop();
  const own = { claimed: Number(beat.replace(",", ".")), game: gameOf(session) };
  const stop = referee(session, session.description.peek().replay?.end ?? 0, (ruling) => {
    rival.value = { ...own, ruling, stop };
  });
  rival.value = { ...own, stop };
}

function verdict({ claimed, ruling }: Rival): string {
  if (!ruling) return text.checking;
  if (ruling.kind !== "fair") return `${text.unconfirmed} ${text[ruling.kind]}`;
  return ruling.score === claimed ? text.confirmed : `${text.unconfirmed} ${fill(text.otherScore, ruling)}`;
}

/** Starts the user's own game, on the same animals. */
function play(player: Player): void {
  const { session } = player;
  if (session.description.peek().replay || session.framing("beat"))
    session.open(session.asIf({ beat: "" }, false, (core) => core.link(false)));
  else if (session.core.steps > 0) session.restart();
  started = session.opened.peek();
  session.forgetPause();
  player.play();
  document.querySelector<HTMLElement>(".picture")?.focus();
}

function Start({ player, against }: { player: Player; against?: Rival }): VNode {
  const { preset, replay } = player.session.description.value;
  const { label, help, declared } = words.flock.presets[preset];
  const isOwn = !declared?.my_score;
  return (
    <section class="card ending game" aria-label={text.start}>
      <h2>{isOwn ? text.ownGame : label}</h2>
      <p>{isOwn ? text.ownHelp : help}</p>
      {against && (
        <p role="status">
          {Number.isFinite(against.claimed) && (
            <strong>{fill(text.toBeat, { score: against.claimed })}</strong>
          )}{" "}
          {verdict(against)}
        </p>
      )}
      <div class="buttons">
        <button type="button" class="button primary" onClick={() => play(player)}>
          {text.start}
        </button>
        {replay && (
          <button type="button" class="button" onClick={() => player.play()}>
            {text.watch}
          </button>
        )}
      </div>
    </section>
  );
}

function End({ player, against, score }: { player: Player; against?: Rival; score: number }): VNode {
  const { session } = player;
  const isWatched = session.description.value.replay !== undefined;
  // A link is offered only if the receiver's referee will accept it.
  const [ruling, setRuling] = useState<Ruling>();
  useEffect(() => referee(session, session.core.steps, setRuling), []);
  const card = useRef<HTMLElement>(null);
  useEffect(() => void (document.activeElement?.closest(".picture") && card.current?.focus()), []);
  const own = ruling?.kind === "fair" ? ruling.score : score;
  const theirs = against?.ruling?.kind === "fair" ? against.ruling.score : undefined;
  const link = (): string =>
    fullLink(session.asIf({ beat: `${own}`, editor: "" }, true, (core) => core.link(true)));
  return (
    <section class="card ending game" aria-label={text.over} tabIndex={-1} ref={card}>
      <h2>{fill(isWatched ? text.theirScore : text.yourScore, { score: own })}</h2>
      {!isWatched && theirs !== undefined && (
        <p>{fill(own > theirs ? text.won : own < theirs ? text.lost : text.drawn, { score: theirs })}</p>
      )}
      <div class="buttons">
        <button type="button" class="button primary" onClick={() => play(player)}>
          {isWatched ? text.start : text.again}
        </button>
      </div>
      {!isWatched && !ruling && <progress aria-label={text.replaying} />}
      {!isWatched && ruling && (
        <p>{ruling.kind === "fair" ? text.beatThis : `${text.noLink} ${text[ruling.kind]}`}</p>
      )}
      {!isWatched && ruling?.kind === "fair" && (
        <div class="buttons">
          <LinkButtons link={link} title={fill(text.shared, { score: own })} />
        </div>
      )}
    </section>
  );
}

function Board({ player }: { player: Player }): VNode {
  const { session, readings } = player;
  readings.history.value;
  // The picture needs the plot's room, and shows the same numbers. A lesson's step has its own say.
  useLayoutEffect(() => {
    readings.asked.value ??= NO_PLOT;
    return () => {
      if (readings.asked.peek() === NO_PLOT) readings.asked.value = undefined;
    };
  }, []);
  const [measured, left] = session.core.measure(["my_score", "my_time_left"], Number.MAX_SAFE_INTEGER);
  const score = roundScore(measured);
  const against = rival.value?.game === gameOf(session) ? rival.value : undefined;
  if (player.finished.value) return <End player={player} against={against} score={score} />;
  if (!player.playing.value && session.core.steps === 0) return <Start player={player} against={against} />;
  return (
    <p class="scoreboard">
      <span>{fill(text.score, { score })}</span>
      {against?.ruling?.kind === "fair" && <small>{fill(text.toBeat, against.ruling)}</small>}
      <span role="timer">{left >= 0 && fill(text.seconds, { seconds: Math.ceil(left) })}</span>
    </p>
  );
}

export function Game({ player }: { player: Player }): VNode | null {
  const { session } = player;
  const [isOn, beat, opened] = [isGame(session), session.framing("beat"), session.opened.value];
  const isReplay = session.description.value.replay !== undefined;
  useLayoutEffect(() => {
    // A game waits for its player, but a mere replay of one does not.
    const waits =
      isOn && (beat || !isReplay) && opened !== started && session.core.steps === 0 && !session.resumes;
    if (waits && player.playing.peek()) player.pause();
  }, [opened, isOn]);
  useLayoutEffect(() => {
    if (!beat) return;
    // The name has outlived its recording, as when another preset is chosen.
    if (!isOn || (!isReplay && rival.peek())) session.frame({ beat: undefined });
    else meetRival(session, beat);
  }, [opened, beat, isReplay]);
  return isOn ? <Board player={player} /> : null;
}
