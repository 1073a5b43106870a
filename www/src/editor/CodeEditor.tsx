// A program's text in CodeMirror, with its first fault marked as it is typed, and help on the word at the cursor.

import { indentLess, indentMore, undo } from "@codemirror/commands";
import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import { type ChangeSpec, Compartment, EditorState, type Text } from "@codemirror/state";
import { type Command, EditorView } from "@codemirror/view";
import type { ComponentChildren, VNode } from "preact";
import { useEffect, useId, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { type Fault, Playground, type ProgramTrace, type Word } from "../../pkg/flurry";
import { language } from "../core/language";
import { word } from "../core/messages";
import { fill } from "../core/strings";
import { IconButton } from "../ui/Icon";
import { setup } from "./setup";
import { showValues } from "./values";
import { wordAtCursor } from "./vocabulary";
import { phrases, text as words } from "./words";
import "./editor.css";

/** Milliseconds without a key, after which the text is checked. */
const PAUSE = 500;

/** A tablet's keyboard has no keys for these. */
const COMMANDS: [label: "indentLess" | "indentMore" | "undo", icon: string, command: Command][] = [
  ["indentLess", "M4 5h16M12 10h8M12 14h8M4 19h16M8 9l-4 3 4 3", indentLess],
  ["indentMore", "M4 5h16M12 10h8M12 14h8M4 19h16M4 9l4 3-4 3", indentMore],
  ["undo", "M9 5 4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3", undo],
];

interface Props {
  text: string;
  label: string;
  onChange(text: string): void;
  /** With this there is an Apply button, which gives only a text that has no fault. */
  onApply?(text: string): void;
  isLocked?: boolean;
  /** Of an animal that runs this very text. */
  trace?: ProgramTrace;
  /** Stands beside the buttons. */
  children?: ComponentChildren;
}

/** The least change between two texts that keeps their common start and end, and so the cursor. */
function difference(old: string, next: string): ChangeSpec {
  const shorter = Math.min(old.length, next.length);
  let [from, tail] = [0, 0];
  while (from < shorter && old[from] === next[from]) from++;
  while (from + tail < shorter && old.at(-1 - tail) === next.at(-1 - tail)) tail++;
  return { from, to: old.length - tail, insert: next.slice(from, next.length - tail) };
}

function diagnostic(doc: Text, { line, column, length, message }: Fault): Diagnostic {
  const own = doc.line(Math.min(line, doc.lines));
  const [from, to] = [0, length].map((more) => Math.min(own.from + column - 1 + more, own.to));
  return { from, to, severity: "error", message: word(message) };
}

export default function CodeEditor(props: Props): VNode {
  const { text, label, onApply, isLocked = false, trace } = props;
  const [holder, latest, id] = [useRef<HTMLDivElement>(null), useRef(props), useId()];
  latest.current = props;
  const [fault, setFault] = useState<Fault>();
  const [atCursor, setAtCursor] = useState<Word>();

  const goTo = (found: Fault): void => {
    view.dispatch({ selection: { anchor: diagnostic(view.state.doc, found).from }, scrollIntoView: true });
    view.focus();
  };
  const apply = (): void => {
    const written = view.state.doc.toString();
    const found = Playground.checkProgram(written);
    setFault(found);
    if (found) goTo(found);
    else latest.current.onApply?.(written);
  };
  const [view, options, values] = useMemo((): [EditorView, Compartment, Compartment] => {
    const compartments = [new Compartment(), new Compartment()] as const;
    const listener = EditorView.updateListener.of(({ state, docChanged, selectionSet, transactions }) => {
      if (docChanged && !transactions.some((own) => own.isUserEvent("load")))
        latest.current.onChange(state.doc.toString());
      if (docChanged || selectionSet) setAtCursor(wordAtCursor(state));
    });
    const extensions = [setup(apply), listener, compartments.map((own) => own.of([]))];
    return [new EditorView({ doc: text, extensions }), ...compartments];
  }, []);
  useLayoutEffect(() => {
    holder.current?.append(view.dom);
    return () => view.destroy();
  }, []);

  useLayoutEffect(() => {
    const [shown, next] = [view.state.doc.toString(), view.state.toText(text).toString()];
    if (shown !== next) view.dispatch({ changes: difference(shown, next), userEvent: "load" });
    const timer = setTimeout(() => setFault(Playground.checkProgram(next)), PAUSE);
    return () => clearTimeout(timer);
  }, [text]);
  useEffect(() => {
    view.dispatch(setDiagnostics(view.state, fault ? [diagnostic(view.state.doc, fault)] : []));
  }, [fault, language.value]);
  useLayoutEffect(() => {
    const extensions = [
      EditorState.readOnly.of(isLocked),
      EditorState.phrases.of({ ...phrases }),
      EditorView.contentAttributes.of({ "aria-label": label, "aria-describedby": id, tabindex: "0" }),
    ];
    view.dispatch({ effects: options.reconfigure(extensions) });
  }, [isLocked, label, language.value]);
  useLayoutEffect(() => {
    view.dispatch({ effects: values.reconfigure(trace ? showValues(trace, view.state.doc) : []) });
  }, [trace]);

  const run = (command: Command): void => {
    command(view);
    view.focus();
  };
  return (
    <div class="code-editor">
      <div class="code" ref={holder} />
      <div class="advice">
        <p role="status">
          {fault && (
            <button type="button" class="fault" onClick={() => goTo(fault)}>
              <b>{fill(words.line, { line: fault.line })}</b> {word(fault.message)}
            </button>
          )}
        </p>
        {atCursor && (
          <p class="word-help">
            <code>{atCursor.usage}</code> {word(atCursor.help)}
          </p>
        )}
        <p id={id} class="help" hidden={Boolean(fault ?? atCursor)}>
          {words.keys}
        </p>
      </div>
      <div class="commands">
        {onApply && (
          <button type="button" class="button primary" disabled={isLocked} onClick={apply}>
            {words.apply}
          </button>
        )}
        {props.children}
        {COMMANDS.map(([name, icon, command]) => (
          <IconButton
            key={name}
            icon={icon}
            label={words[name]}
            disabled={isLocked}
            onClick={() => run(command)}
          />
        ))}
      </div>
    </div>
  );
}
