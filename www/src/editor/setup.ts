// How CodeMirror behaves and looks, whatever the program.

import {
  acceptCompletion,
  autocompletion,
  closeBrackets,
  closeBracketsKeymap,
} from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import {
  bracketMatching,
  HighlightStyle,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { countColumn, type Extension } from "@codemirror/state";
import {
  Decoration,
  EditorView,
  highlightSpecialChars,
  hoverTooltip,
  keymap,
  lineNumbers,
  tooltips,
} from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { complete, helpTooltip } from "./vocabulary";

const INDENT = 4;
const DEEPEST_HANG = 20;
/** Milliseconds, after which CodeMirror would take the Tab key back by itself. */
const FOR_EVER = 1e9;

const HIGHLIGHTS = HighlightStyle.define([
  { tag: [tags.keyword, tags.meta], class: "code-keyword" },
  { tag: [tags.number, tags.bool], class: "code-number" },
  { tag: tags.string, class: "code-string" },
  { tag: tags.comment, class: "code-comment" },
  {
    tag: [tags.function(tags.variableName), tags.function(tags.definition(tags.variableName))],
    class: "code-call",
  },
]);

/** Indentation has a meaning, so the rest of a wrapped line goes deeper than its start. */
const HANGING_INDENT = EditorView.decorations.of(({ state: { doc }, viewport }) => {
  const lines = [];
  for (let number = doc.lineAt(viewport.from).number; number <= doc.lineAt(viewport.to).number; number++) {
    const { from, text } = doc.line(number);
    const hang = Math.min(countColumn(text, INDENT, text.search(/\S|$/)), DEEPEST_HANG) + 2;
    lines.push(Decoration.line({ attributes: { style: `--hang: ${hang}ch` } }).range(from));
  }
  return Decoration.set(lines);
});

/** Tab indents only once the user has clicked or typed here, and until Escape. Otherwise it moves on. */
const NO_KEYBOARD_TRAP = EditorView.domEventObservers({
  focus: (_, view) => view.setTabFocusMode(FOR_EVER),
  click: (_, view) => view.setTabFocusMode(false),
  keydown: ({ key }, view) => key === "Escape" && view.setTabFocusMode(FOR_EVER),
});

export function setup(apply: () => void): Extension {
  const applies = (): boolean => {
    apply();
    return true;
  };
  return [
    pythonLanguage,
    indentUnit.of(" ".repeat(INDENT)),
    indentOnInput(),
    syntaxHighlighting(HIGHLIGHTS),
    highlightSpecialChars(),
    lineNumbers(),
    EditorView.lineWrapping,
    HANGING_INDENT,
    history(),
    bracketMatching(),
    closeBrackets(),
    autocompletion({ override: [complete], icons: false }),
    hoverTooltip(helpTooltip, { hideOnChange: true }),
    // The page's containers would clip them.
    tooltips({ parent: document.body }),
    NO_KEYBOARD_TRAP,
    // The page opens dropped files.
    EditorView.domEventHandlers({ drop: ({ dataTransfer }) => Boolean(dataTransfer?.files.length) }),
    keymap.of([
      ...["Mod-Enter", "Shift-Enter", "Mod-s"].map((key) => ({ key, run: applies })),
      { key: "Tab", run: acceptCompletion },
      indentWithTab,
      ...closeBracketsKeymap,
      ...defaultKeymap,
      ...historyKeymap,
    ]),
  ];
}
