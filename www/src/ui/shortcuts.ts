// Keys that work anywhere in the page. The help sheet lists this same table.

import { formOf } from "../core/form";
import { stored } from "../core/storage";
import { chooseTheme, theme } from "../core/theme";
import { transportOf } from "../core/transport";
import { narrate } from "./Narration";
import { type Stage, showDialog, toggleFullScreen, togglePanel } from "./state";

/** Keys of one character can be set off by speech input, so they can be switched off. */
export const shortcutsOn = stored<boolean>({
  name: "shortcuts",
  version: 1,
  fallback: true,
  read: (parsed) => (typeof parsed === "boolean" ? parsed : undefined),
  quiet: true,
});

function skip({ player }: Stage, seconds: number): void {
  const { core, description } = player.session;
  void player.seek(core.steps + seconds / description.peek().timeStep);
}

/** By name, the keys of each shortcut and what it does. */
export const SHORTCUTS = {
  play: [" k", ({ player }) => transportOf(player).toggle()],
  step: [".", ({ player }) => transportOf(player).step()],
  back: ["j", (stage) => skip(stage, -1)],
  forward: ["l", (stage) => skip(stage, 1)],
  restart: ["r", ({ player }) => player.session.restart()],
  reseed: ["n", ({ player }) => player.session.reseed()],
  tool: [
    "123456789",
    ({ picture }, key) => {
      picture.taken.value = picture.tools.peek()[Number(key) - 1]?.name ?? picture.taken.peek();
      picture.element.focus();
    },
  ],
  resetView: ["0", ({ picture }) => picture.resetView()],
  describe: ["d", ({ player }) => narrate(player)],
  fullScreen: ["f", toggleFullScreen],
  panel: ["h", togglePanel],
  projector: [
    "p",
    ({ player }) => chooseTheme(player.session, theme.peek() === "projector" ? "auto" : "projector"),
  ],
  help: ["?", () => showDialog("help")],
} satisfies Record<string, [keys: string, run: (stage: Stage, key: string) => void]>;

/** A figure or a kiosk has only these, so that no key leaves it in another state for the next person. */
const IN_FIGURES: unknown[] = [SHORTCUTS.play, SHORTCUTS.step, SHORTCUTS.restart, SHORTCUTS.describe];

const TYPED_IN = "input:not([type=range], [type=checkbox], [type=radio]), textarea, [contenteditable]";

/** Tells whether the focus is where a click left it, and was not taken there with the keyboard. */
function followClicks(): () => boolean {
  let clicked: Element | null = null;
  // It comes after the page's own handlers, which may move the focus. A key's click has no `detail`.
  addEventListener("click", ({ detail }) => {
    clicked = detail > 0 ? document.activeElement : null;
  });
  addEventListener("focusout", () => {
    clicked = null;
  });
  return () => clicked === document.activeElement;
}

export function listenForShortcuts(stage: Stage): void {
  const wasClicked = followClicks();
  addEventListener("keydown", (event) => {
    const isIn = (selector: string): boolean =>
      event.target instanceof Element && event.target.matches(selector);
    const isAway = stage.player.covered.peek() || document.querySelector("dialog[open]");
    if (event.defaultPrevented || isIn(TYPED_IN) || isAway) return;
    const key = event.key?.toLowerCase();
    if (event.ctrlKey || event.metaKey) {
      if (key === "z" && !event.shiftKey) stage.player.session.undo();
      return;
    }
    // Whoever clicks a button and then presses Space means to pause, and not to press it again.
    const isTaken =
      isIn("select") || (key === " " && isIn("button, summary, input:not([type=range])") && !wasClicked());
    if (event.altKey || isTaken || !shortcutsOn.current.peek() || key?.length !== 1) return;
    const shortcut = Object.values(SHORTCUTS).find(([keys]) => keys.includes(key));
    if (!shortcut || (formOf(stage.player.session) && !IN_FIGURES.includes(shortcut))) return;
    event.preventDefault();
    if (!event.repeat || ".jl".includes(key)) shortcut[1](stage, key);
  });
}
