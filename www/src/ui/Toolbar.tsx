// What floats along the top of the picture: the scene's tools, and the buttons for the view.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { page, words } from "../core/strings";
import { ICONS, IconButton } from "./Icon";
import { isPanelHidden, type Stage, toggleFullScreen, togglePanel } from "./state";

/** Where the picture is narrow, only the tool in hand shows until the rest are asked for. */
function Tools({ player: { session }, picture }: Stage): VNode | null {
  const [isUnfolded, unfold] = useState(false);
  const [tools, inHand] = [picture.tools.value, picture.tool.value];
  if (!inHand) return null;
  const text = words[session.description.value.scene].tools;
  const take = (name: string): void => {
    picture.taken.value = name;
    unfold(false);
  };
  return (
    <>
      <div class={`card tools ${isUnfolded ? "" : "folded"}`} role="toolbar" aria-label={page("tools")}>
        {tools.map(({ name, icon }) => (
          <IconButton
            key={name}
            icon={icon}
            label={text[name].label}
            pressed={name === inHand.name}
            onClick={() => take(name)}
          />
        ))}
        {tools.length > 1 && !isUnfolded && (
          <IconButton
            class="unfold"
            icon={ICONS.more}
            label={page("moreTools")}
            onClick={() => unfold(true)}
          />
        )}
        {session.undoable.value.length > 0 && (
          <IconButton icon={ICONS.undo} label={page("undo")} onClick={() => session.undo()} />
        )}
      </div>
      <p class={picture.taken.value ? "caption fresh" : "caption"} key={inHand.name}>
        {text[inHand.name].help}
      </p>
    </>
  );
}

export function Toolbar(stage: Stage): VNode {
  return (
    <div class="toolbar">
      <Tools {...stage} />
      <div class="card view">
        <IconButton icon={ICONS.home} label={page("resetView")} onClick={() => stage.picture.resetView()} />
        <IconButton
          icon={ICONS.panel}
          label={page(isPanelHidden.value ? "showPanel" : "hidePanel")}
          onClick={togglePanel}
        />
        {document.fullscreenEnabled && (
          <IconButton icon={ICONS.frame} label={page("fullScreen")} onClick={toggleFullScreen} />
        )}
      </div>
    </div>
  );
}
