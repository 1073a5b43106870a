// The editor of the program that is running. A text replaces it only when applied, and only if it has no fault.

import type { VNode } from "preact";
import { download } from "../core/files";
import type { Player } from "../core/player";
import { page } from "../core/strings";
import { programOf, readTrace } from "../scenes/flock/program/read";
import { ICONS, IconButton } from "../ui/Icon";
import CodeEditor from "./CodeEditor";
import { draftOf, keepDraft } from "./drafts";
import { text as words } from "./words";

interface Props {
  player: Player;
  /** Names a lesson's step, which has drafts of its own. */
  place?: string;
  /** The text that a reset goes back to, if not the one that is running. */
  start?: string;
}

export default function RunProgram({ player, place = "", start }: Props): VNode {
  const { session, readings } = player;
  const base = programOf(session) ?? "";
  const text = draftOf(place, base);
  const isLocked = session.access.isLocked("program");
  // The values follow the readings, which come slowly enough to be read, and at once on a pause.
  readings.history.value;
  const trace = text === base ? readTrace(session) : undefined;
  const change = (text: string): void => keepDraft({ place, base, text });
  const apply = (text: string): void => {
    if (session.set("program", text).length > 0) return;
    const kept = programOf(session) ?? text;
    keepDraft({ place, base: kept, text: kept }, base);
  };
  const home = start ?? base;
  return (
    <CodeEditor
      text={text}
      label={words.label}
      onChange={change}
      onApply={apply}
      isLocked={isLocked}
      trace={trace}
    >
      <span class="help state" role="status">
        {isLocked ? page("locked") : text === base ? words.applied : words.pending}
      </span>
      <IconButton
        icon="M12 4v11M7 11l5 5 5-5M5 20h14"
        label={words.save}
        onClick={() => download("flurry.py", text)}
      />
      <IconButton
        icon={ICONS.restart}
        label={start === undefined ? words.revert : words.startOver}
        disabled={isLocked || text.trim() === home.trim()}
        onClick={() => change(home)}
      />
    </CodeEditor>
  );
}
