// The editor's section: the running program and every word of the language, or else the ways to start one.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { WordKind } from "../../pkg/flurry";
import { word } from "../core/messages";
import type { Player } from "../core/player";
import { words } from "../core/strings";
import { Thumbnail } from "../gallery/Thumbnail";
import { PROGRAM_PRESETS } from "../scenes/flock/program/featured";
import { OpenAsProgram } from "../scenes/flock/program/OpenAsProgram";
import { programOf } from "../scenes/flock/program/read";
import { openPreset } from "../ui/featured";
import { newestDraft } from "./drafts";
import RunProgram from "./RunProgram";
import { WORDS } from "./vocabulary";
import { kinds, text } from "./words";

const [EMPTY_START, ...EXAMPLES] = Object.keys(PROGRAM_PRESETS);

function Starts({ player }: { player: Player }): VNode {
  const { session } = player;
  const draft = newestDraft();
  const open = (preset: string): void => openPreset(session, "flock", preset);
  const resume = (base: string): void => {
    open(EMPTY_START);
    session.set("program", base);
  };
  return (
    <div class="program-starts">
      <p>{text.about}</p>
      <div class="buttons">
        <button type="button" class="button primary" onClick={() => open(EMPTY_START)}>
          {text.fromNothing}
        </button>
        <OpenAsProgram player={player} />
        {draft && (
          <button type="button" class="button" onClick={() => resume(draft.base)}>
            {text.resume}
          </button>
        )}
      </div>
      <h3>{text.examples}</h3>
      <div class="tiles">
        {EXAMPLES.map((name) => (
          <button type="button" key={name} title={words.flock.presets[name].help} onClick={() => open(name)}>
            <Thumbnail scene="flock" preset={name} />
            {words.flock.presets[name].label}
          </button>
        ))}
      </div>
    </div>
  );
}

function Reference(): VNode {
  const [isOpen, setOpen] = useState(false);
  const list = (kind: WordKind): VNode => (
    <section key={kind}>
      <h3>{kinds[kind]}</h3>
      {WORDS.filter((own) => own.kind === kind).map(({ name, usage, help }) => (
        <p key={name} class="word-help">
          <code>{usage}</code> {word(help)}
        </p>
      ))}
    </section>
  );
  return (
    <details class="reference" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{text.allWords}</summary>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, which the keyboard must be able to do */}
      {isOpen && <div tabIndex={0}>{(Object.keys(kinds) as WordKind[]).map(list)}</div>}
    </details>
  );
}

export default function Editor({ player }: { player: Player }): VNode {
  const { session } = player;
  if (programOf(session) === undefined)
    return session.access.offersPresets ? <Starts player={player} /> : <p>{text.noProgram}</p>;
  return (
    <div class="program-section">
      <RunProgram player={player} />
      <Reference />
    </div>
  );
}
