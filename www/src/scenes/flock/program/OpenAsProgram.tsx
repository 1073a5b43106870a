import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import type { Player } from "../../../core/player";
import { page } from "../../../core/strings";
import { isMurmuration, programOf } from "./read";
import { text } from "./words";

/** Opens the editor on the running program, or on the built-in model's rules at their present settings. */
export function OpenAsProgram({ player: { session } }: { player: Player }): VNode | null {
  const description = session.description.value;
  const rules = useMemo(() => session.core.asProgram(), [description]);
  const isProgram = programOf(session) !== undefined;
  if (!session.access.offersSections || (isProgram ? session.framing("editor") : !rules)) return null;
  const open = (): void => {
    if (rules && !isProgram) {
      // Opening the run anew lets Undo and Back return to the built-in model.
      session.open(session.core.link(false));
      session.set("program", rules);
    }
    session.frame({ editor: "open" });
  };
  return (
    <button type="button" class="button" onClick={open}>
      {isMurmuration(session) ? page("seeRules") : isProgram ? text.edit : text.openAs}
    </button>
  );
}
