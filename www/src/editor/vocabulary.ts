// Completion, and help on the word under the pointer or the cursor. The core lists the words.

import type { Completion, CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import { syntaxTree } from "@codemirror/language";
import type { EditorState } from "@codemirror/state";
import type { EditorView, Tooltip } from "@codemirror/view";
import { Playground, type Word, type WordKind } from "../../pkg/flurry";
import { word } from "../core/messages";

export const WORDS: Word[] = Playground.programWords();

const NAME_BEFORE = /[\wÀ-ž]+/;
const OTHER_SPELLINGS = new Map([
  ["neighbors", "neighbours"],
  ["color", "colour"],
]);
const ICONS: Record<WordKind, string> = {
  keyword: "keyword",
  function: "function",
  value: "constant",
  own: "property",
  other: "property",
  option: "property",
};

function isInProse(state: EditorState, position: number): boolean {
  return ["Comment", "String"].includes(syntaxTree(state).resolveInner(position, -1).name);
}

/** The kinds of word that can start here, the likeliest first. */
function kindsAt(state: EditorState, from: number): WordKind[] {
  const before = state.sliceDoc(state.doc.lineAt(from).from, from);
  if (/\bme\.$/.test(before)) return ["own"];
  if (before.endsWith(".")) return ["other"];
  return /^@species\((.*,)?\s*$/.test(before) ? ["option"] : ["keyword", "function", "value"];
}

/** The user's own names, apart from the one that is being typed: memories after a dot, and else variables. */
function ownNames(state: EditorState, typed: number, isAfterDot: boolean): string[] {
  const names = new Set<string>();
  syntaxTree(state).iterate({
    enter({ name, from, to }) {
      if (name === (isAfterDot ? "PropertyName" : "VariableName") && from !== typed)
        names.add(state.sliceDoc(from, to));
    },
  });
  return [...names].filter((name) => !WORDS.some((known) => known.name === name));
}

function completionOf({ name, kind, usage, help }: Word): Completion {
  const detail = kind === "function" ? usage.slice(name.length) : undefined;
  return { label: name, type: ICONS[kind], detail, info: word(help) };
}

export function complete(context: CompletionContext): CompletionResult | null {
  const { state, pos, explicit } = context;
  const from = context.matchBefore(NAME_BEFORE)?.from ?? pos;
  const isAfterDot = /[\p{L}_)]\.$/u.test(state.sliceDoc(Math.max(from - 2, 0), from));
  const isInNumber = /^\d/.test(state.sliceDoc(from, pos));
  if (isInProse(state, pos) || isInNumber || (from === pos && !isAfterDot && !explicit)) return null;
  const kinds = kindsAt(state, from);
  const known = WORDS.filter(({ kind }) => kinds.includes(kind)).map(completionOf);
  const own = kinds.includes("option") ? [] : ownNames(state, from, isAfterDot);
  const typed = state.sliceDoc(from, pos).toLowerCase();
  // Only what starts as typed is offered, so that Enter after a new name does not replace it by a distant one.
  const options = [...own.map((label) => ({ label, type: "variable" })), ...known].filter(({ label }) =>
    label.toLowerCase().startsWith(typed),
  );
  return options.some(({ label }) => label === typed) && !explicit ? null : { from, options };
}

export function wordAt(state: EditorState, position: number): (Word & { from: number }) | undefined {
  const range = state.wordAt(position);
  if (!range || isInProse(state, range.to)) return undefined;
  const written = state.sliceDoc(range.from, range.to);
  const [name, kinds] = [OTHER_SPELLINGS.get(written) ?? written, kindsAt(state, range.from)];
  const found = WORDS.find((known) => known.name === name && kinds.includes(known.kind));
  return found && { ...found, from: range.from };
}

/** The word at the cursor, or else the function whose brackets the cursor is in. */
export function wordAtCursor(state: EditorState): Word | undefined {
  const { head } = state.selection.main;
  let node = syntaxTree(state).resolveInner(head, 0);
  while (node.parent && node.name !== "ArgList") node = node.parent;
  return wordAt(state, head) ?? (node.name === "ArgList" ? wordAt(state, node.from) : undefined);
}

export function helpTooltip({ state }: EditorView, position: number): Tooltip | null {
  const found = wordAt(state, position);
  if (!found) return null;
  const dom = Object.assign(document.createElement("p"), { className: "word-help" });
  dom.append(
    Object.assign(document.createElement("code"), { textContent: found.usage }),
    " ",
    word(found.help),
  );
  return { pos: found.from, end: found.from + found.name.length, above: true, create: () => ({ dom }) };
}
