// The scene's tools, each with its name. The preset's own few show until the rest are asked for.

import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { page, words } from "../core/strings";
import { ICONS, Icon } from "./Icon";
import { isSmall } from "./shape";
import type { Stage } from "./state";

export function Toolbar({ player: { session }, picture }: Stage): VNode | null {
  const [isUnfolded, unfold] = useState(false);
  const [tools, featured, inHand] = [picture.tools.value, picture.featuredTools.value, picture.tool.value];
  const opened = session.opened.value;
  useEffect(() => unfold(false), [opened]);
  if (!inHand) return null;
  const text = words[session.description.value.scene].tools;
  const few = featured.includes(inHand) ? featured : [...featured, inHand];
  const take = (name: string): void => {
    picture.taken.value = name;
  };
  return (
    <div class="tools" role="toolbar" aria-label={page("tools")}>
      {(isUnfolded ? tools : few).map(({ name, icon }) => (
        <button
          type="button"
          key={name}
          aria-label={text[name].label}
          title={text[name].help}
          aria-pressed={name === inHand.name}
          onClick={() => take(name)}
        >
          <Icon path={icon} />
          {text[name].short ?? text[name].label}
        </button>
      ))}
      {featured.length < tools.length && (
        <button
          type="button"
          class="unfold"
          aria-label={page(isUnfolded ? "fewerTools" : "moreTools")}
          onClick={() => unfold(!isUnfolded)}
        >
          <Icon path={ICONS.dots} />
          {page(isUnfolded ? "fewer" : "more")}
        </button>
      )}
    </div>
  );
}

/** How to use the tool in hand, for a while after it is taken. A newcomer's stays until the first touch. */
export function ToolHint({
  player: { session },
  picture,
  isWelcoming,
}: Stage & { isWelcoming: boolean }): VNode | null {
  const inHand = picture.tool.value;
  if (!inHand) return null;
  if (isWelcoming && !picture.taken.value)
    return picture.wasTouched.value ? null : <p class="caption hint invitation">{page("invitation")}</p>;
  if (isSmall.value && !picture.taken.value) return null;
  return (
    <p class="caption hint fleeting" key={`${inHand.name} ${session.opened.value}`}>
      {words[session.description.value.scene].tools[inHand.name].help}
    </p>
  );
}
