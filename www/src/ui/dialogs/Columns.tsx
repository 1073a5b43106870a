// Asks which column of a table of tracks is which.

import type { VNode } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { type ColumnQuestion, columnQuestion } from "../../../pkg/flurry";
import { openGiven, unclear } from "../../core/files";
import type { Given } from "../../core/keptFiles";
import { word } from "../../core/messages";
import type { Notice } from "../../core/session";
import { type Stage, showDialog } from "../state";
import { text } from "./words";
import "./columns.css";

/** The answers go with the tables as one more file, which the core knows by this ending. */
const ANSWERS = "answers.columns";
const START_BYTES = 1 << 20;
const MOST_SHOWN = 200;
const ROLES = ["id", "time", "x", "y", "z"] as const;
const NONE = "none";

function ask({ names, contents }: Given): { tables: Given; name: string; question?: ColumnQuestion } {
  const isTable = (_: unknown, index: number): boolean => names[index] !== ANSWERS;
  const tables = { names: names.filter(isTable), contents: contents.filter(isTable) };
  const answers = new TextDecoder().decode(contents[names.indexOf(ANSWERS)]);
  let first: { name: string; question?: ColumnQuestion } | undefined;
  for (const [index, name] of tables.names.entries()) {
    const start = tables.contents[index].subarray(0, START_BYTES);
    const question = /\.npy$/i.test(name)
      ? undefined
      : columnQuestion(start, answers, tables.names.length === 1);
    if (question?.unclear.length) return { tables, name, question };
    if (!first?.question) first = { name, question };
  }
  return { tables, name: "", ...first };
}

/** What the core would take each role to be. Columns count from 1, as in an answer. */
function guesses(question?: ColumnQuestion): Record<string, string> {
  const chosen = new Map(question?.chosen.map(([role, column]) => [role, `${column + 1}`]));
  return {
    ...Object.fromEntries(ROLES.map((role) => [role, chosen.get(role) ?? NONE])),
    ...(chosen.has("frame") ? { time: `${chosen.get("frame")}`, clock: "frame" } : { clock: "time" }),
    up: question?.yIsUp ? "y" : "z",
  };
}

function Form({ player: { session }, given }: Pick<Stage, "player"> & { given: Given }): VNode {
  const { tables, name, question } = useMemo(() => ask(given), []);
  const [answers, setAnswers] = useState(guesses(question));
  const [fault, setFault] = useState<Notice>();
  const headings = question?.headings.slice(0, MOST_SHOWN) ?? [];
  // In a wide table each animal has columns of its own, which their headings tell.
  const roles = !question ? [] : question.isWide ? (["time"] as const) : ROLES;
  const taken = roles.map((role) => answers[role]).filter((column) => column !== NONE);
  const problem =
    new Set(taken).size < taken.length
      ? text.columnTwice
      : roles.length > 1 && [answers.x, answers.y].includes(NONE) && text.columnsNeeded;
  const submit = async (event: Event): Promise<void> => {
    event.preventDefault();
    const pairs = roles.map((role) => `${role === "time" ? answers.clock : role}=${answers[role]}`);
    const file = new TextEncoder().encode([...pairs, `up=${answers.up}`].join());
    if (
      await openGiven(session, [...tables.names, ANSWERS], async () => [...tables.contents, file], setFault)
    )
      showDialog();
  };
  const choice = (key: string, label: string, options: [value: string, label: string][]): VNode => (
    <label class="field" key={key}>
      {label}
      <select
        value={answers[key]}
        onChange={(event) => setAnswers({ ...answers, [key]: event.currentTarget.value })}
      >
        {options.map(([value, label]) => (
          <option key={value} value={value}>
            {label}
          </option>
        ))}
      </select>
    </label>
  );
  const columns = headings.map((heading, index): [string, string] => [
    `${index + 1}`,
    heading || `${index + 1}`,
  ]);
  return (
    <form class="sheet" onSubmit={submit}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, which the keyboard must be able to do */}
      <div class="preview" tabIndex={0}>
        <table>
          <caption dir="auto">{name}</caption>
          {[headings, ...(question?.rows ?? [])].map((cells, row) => (
            <tr key={row}>
              {headings.map((_, column) =>
                row ? <td key={column}>{cells[column]}</td> : <th key={column}>{cells[column]}</th>,
              )}
            </tr>
          ))}
        </table>
      </div>
      <div class="roles">
        {roles.map((role) => [
          choice(role, text.roles[role], [[NONE, text.without[role]], ...columns]),
          role === "time" && choice("clock", text.roles.clock, Object.entries(text.clocks)),
        ])}
        {(roles.length < 2 || answers.z !== NONE) &&
          choice("up", text.roles.up, [
            ["z", "z"],
            ["y", "y"],
          ])}
      </div>
      <div class="warnings" role="status">
        {problem ? <p>{problem}</p> : fault && <p>{word(fault)}</p>}
      </div>
      <div class="buttons">
        <button type="submit" class="button primary" disabled={!!problem}>
          {text.playTracks}
        </button>
      </div>
    </form>
  );
}

export default function Columns({ player }: Stage): VNode | null {
  const given = unclear.value;
  // Another file may be dropped while it is asking.
  const key = useMemo(() => ({}), [given]);
  useEffect(
    () => () => {
      unclear.value = undefined;
    },
    [],
  );
  return given ? <Form key={key} player={player} given={given} /> : null;
}
