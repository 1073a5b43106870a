// The selected animal in the editor: its values beside the lines, and the lines that it skips dimmed.

import type { Extension, Text } from "@codemirror/state";
import { Decoration, EditorView, GutterMarker, gutter } from "@codemirror/view";
import type { Line, ProgramTrace } from "../../pkg/flurry";
import { steerColours } from "../scenes/flock/program/colours";

const SKIPPED = Decoration.mark({ class: "cm-skipped" });

/** As Python writes it, since it stands beside code. */
function written(number: number): string {
  const digits = Math.abs(number) >= 100 ? 0 : Math.abs(number) >= 10 ? 1 : 2;
  return String(Number(number.toFixed(digits)) + 0).replace("-", "−");
}

function describe({ value, runs }: Line): string {
  if (Array.isArray(value)) return `(${value.map(written).join(", ")})`;
  if (typeof value === "boolean") return value ? "True" : "False";
  if (typeof value === "number") return written(value);
  return runs > 1 ? `×${runs}` : "";
}

class Value extends GutterMarker {
  constructor(
    private readonly text: string,
    private readonly colour = "",
  ) {
    super();
  }

  override eq(other: Value): boolean {
    return this.text === other.text && this.colour === other.colour;
  }

  override toDOM(): Node {
    const element = Object.assign(document.createElement("span"), { textContent: this.text });
    if (this.colour) Object.assign(element.style, { background: this.colour, color: "#fff" });
    return element;
  }
}

export function showValues(trace: ProgramTrace, doc: Text): Extension {
  const colours = steerColours(trace.steers);
  const lines = trace.lines.filter(({ line }) => line <= doc.lines);
  const marker = (own: Line): Value =>
    new Value(describe(own), colours[trace.steers.findIndex(({ line }) => line === own.line)]);
  const markers = new Map(lines.map((own) => [doc.line(own.line).from, marker(own)]));
  const skipped = lines
    .filter(({ runs }) => runs === 0)
    .map(({ line }) => doc.line(line))
    .filter(({ text }) => text.trim());
  return [
    EditorView.decorations.of(
      Decoration.set(
        skipped.map(({ from, to, text }) => SKIPPED.range(from + text.search(/\S/), to)),
        true,
      ),
    ),
    gutter({
      class: lines.some(({ value }) => Array.isArray(value) && value.length > 2)
        ? "cm-values cm-values-3"
        : "cm-values",
      side: "after",
      lineMarker: (_, { from }) => markers.get(from) ?? null,
    }),
  ];
}
