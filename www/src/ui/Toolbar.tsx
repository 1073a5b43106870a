import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Session } from "../core/session";
import { page, words } from "../core/strings";
import type { Picture } from "../render/picture";
import { sceneModules } from "../scenes";
import { ICONS, IconButton } from "./Icon";

/** The scene's tools, with a line on how to use the one in hand. */
export function Toolbar({ session, picture }: { session: Session; picture: Picture }): VNode | null {
  const { scene } = session.description.value;
  const tools = sceneModules[scene].tools(session);
  const [chosen, choose] = useState("");
  const inHand = tools.find((tool) => tool.name === chosen) ?? tools.at(0);
  picture.tool = inHand;

  useEffect(() => {
    const undo = (event: KeyboardEvent): void => {
      const isTyping = event.target instanceof Element && event.target.matches("input[type=text], textarea");
      if ((event.ctrlKey || event.metaKey) && event.key === "z" && !isTyping) session.undo();
    };
    addEventListener("keydown", undo);
    return () => removeEventListener("keydown", undo);
  }, [session]);

  if (!inHand) return null;
  return (
    <div class="toolbar">
      <div class="card" role="toolbar" aria-label={page("tools")}>
        {tools.map(({ name, icon }) => (
          <IconButton
            key={name}
            icon={icon}
            label={words[scene].tools[name].label}
            pressed={name === inHand.name}
            onClick={() => choose(name)}
          />
        ))}
        {session.undoable.value.length > 0 && (
          <IconButton icon={ICONS.undo} label={page("undo")} onClick={() => session.undo()} />
        )}
      </div>
      <p class="caption">{words[scene].tools[inHand.name].help}</p>
    </div>
  );
}
