// Shows what will be wall in a picture of a plan, and lets the user put that and its scale right.

import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { Tracer } from "../../pkg/flurry";
import { thrown, word } from "../core/messages";
import type { PendingPlan } from "../core/plans";
import type { Session } from "../core/session";
import { decimal, fill, page } from "../core/strings";
import { ICONS, IconButton } from "../ui/Icon";
import { COLOURS } from "./paint";
import { type Line, Sheet, type ToolName } from "./Sheet";
import { text } from "./words";
import "./plan.css";

const TOOLS: ToolName[] = ["measure", "rub", "wall"];
const MOST_ZOOM = 8;
/** Of an added wall, in metres. */
const WALL = 0.15;
const MINUS = "M5 12h14";

const tidy = (metres: number): number => Number(metres.toPrecision(4));
const lengthOf = ([[x0, y0], [x1, y1]]: Line): number => Math.hypot(x1 - x0, y1 - y0);

interface RangeProps {
  name: "threshold" | "thin";
  value: number;
  min: number;
  max: number;
  /** Whether it is followed while it is dragged. A large picture takes too long to trace. */
  isLive: boolean;
  set(value: number): void;
}

function Range({ name, value, min, max, isLive, set }: RangeProps): VNode {
  const [held, hold] = useState<number>();
  const shown = held ?? value;
  return (
    <label class="control">
      <b>{fill(text[name], { value: shown })}</b>
      <input
        type="range"
        {...{ name, min, max }}
        value={shown}
        style={{ "--filled": `${(100 * (shown - min)) / (max - min)}%` }}
        onInput={({ currentTarget }) => (isLive ? set : hold)(currentTarget.valueAsNumber)}
        onChange={({ currentTarget }) => {
          hold(undefined);
          set(currentTarget.valueAsNumber);
        }}
      />
      <span class="help">{text[`${name}Help`]}</span>
    </label>
  );
}

function Switch({ label, isOn, set }: { label: string; isOn: boolean; set(value: number): void }): VNode {
  return (
    <label class="line">
      <span>{label}</span>
      <input type="checkbox" class="switch" checked={isOn} onChange={() => set(Number(!isOn))} />
    </label>
  );
}

/** `set` is given NaN for what is no number. */
function Metres({
  name,
  value,
  set,
}: {
  name: "length" | "width";
  value: number;
  set(metres: number): void;
}): VNode {
  const [typed, type] = useState<string>();
  return (
    <label class="line metres">
      <span>{text[name]}</span>
      <input
        type="text"
        inputMode="decimal"
        autocomplete="off"
        name={name}
        value={typed ?? decimal(tidy(value))}
        onInput={({ currentTarget }) => type(currentTarget.value)}
        onChange={({ currentTarget }) => {
          type(undefined);
          set(Number(currentTarget.value.replace(",", ".").replace(/m\s*$/, "")));
        }}
      />
    </label>
  );
}

function Tracing({ plan: { name, tracer, start, finish } }: { plan: PendingPlan }): VNode {
  const element = useRef<HTMLDialogElement>(null);
  const [size, greys] = useMemo(() => [Array.from(tracer.size), tracer.greys()] as const, []);
  const [[least, most], body] = useMemo(
    () => [Tracer.range("picture_width"), Tracer.range("body_width")[2]] as const,
    [],
  );
  // Naming one choice has even a link of revision 1 traced as it is shown here.
  const [items, setItems] = useState((start.tracing || "windows:1").split(",").filter(Boolean));
  const kinds = useMemo(() => tracer.trace(items.join()), [items.join()]);
  const [threshold, invert, thin] = tracer.choices();
  const [width, setWidth] = useState(start.picture_width);
  const [tool, setTool] = useState<ToolName>("measure");
  const [measured, setMeasured] = useState<Line>();
  const [zoom, setZoom] = useState(1);
  const [problem, setProblem] = useState("");
  const metre = size[0] / width;
  const lastStroke = items.findLastIndex((item) => /^(rub|wall):/.test(item));

  useLayoutEffect(() => element.current?.showModal(), []);
  useEffect(() => {
    const field = element.current?.querySelector<HTMLInputElement>("[name=length]");
    field?.focus();
    field?.select();
  }, [measured]);

  const change = (next: string[]): void => {
    try {
      tracer.trace(next.join());
      setItems(next);
      setProblem("");
    } catch (error) {
      if (error instanceof WebAssembly.RuntimeError) throw error;
      setProblem(word(thrown(error)));
    }
  };
  const choose = (choice: string) => (value: number) =>
    change([`${choice}:${value}`, ...items.filter((item) => !item.startsWith(`${choice}:`))]);
  const scale = (metres: number): void => {
    const isAllowed = metres >= least && metres <= most;
    setProblem(isAllowed ? "" : fill(text.badWidth, { least, most }));
    if (isAllowed) setWidth(tidy(metres));
  };
  const mark = (line: Line): void => {
    const thickness = tool === "wall" ? [Math.min(Math.ceil(WALL * metre), 99)] : [];
    if (tool === "measure") setMeasured(line);
    else change([...items, [tool, ...line.flat(), ...thickness].join(":")]);
  };
  const isLive = greys.length < 2e6;

  return (
    <dialog
      ref={element}
      class="card plan-view"
      aria-label={fill(text.title, { name })}
      onClose={() => finish()}
    >
      <header>
        <h2>{fill(text.title, { name })}</h2>
        <IconButton icon={ICONS.close} label={page("close")} onClick={() => finish()} />
      </header>
      <div class="plan-tools">
        <div class="segments">
          {TOOLS.map((own) => (
            <button type="button" key={own} aria-pressed={own === tool} onClick={() => setTool(own)}>
              {text[own]}
            </button>
          ))}
        </div>
        <IconButton
          icon={ICONS.undo}
          label={text.undo}
          disabled={lastStroke < 0}
          onClick={() => change(items.filter((_, index) => index !== lastStroke))}
        />
        <IconButton
          icon={MINUS}
          label={text.zoomOut}
          disabled={zoom === 1}
          onClick={() => setZoom(zoom / 2)}
        />
        <IconButton
          icon={ICONS.plus}
          label={text.zoomIn}
          disabled={zoom === MOST_ZOOM}
          onClick={() => setZoom(zoom * 2)}
        />
        <p id="plan-help">{text[`${tool}Help`]}</p>
      </div>
      <Sheet {...{ size, greys, kinds, tool, zoom, measured }} body={body * metre} onLine={mark} />
      <div class="plan-choices">
        <div class="control">
          {measured && (
            <Metres
              name="length"
              value={lengthOf(measured) / metre}
              set={(metres) => scale((metres * size[0]) / lengthOf(measured))}
            />
          )}
          <Metres name="width" value={width} set={scale} />
          <span class="help">{text.widthHelp}</span>
        </div>
        <p class="plan-key">
          {(["wall", "window", "dropped"] as const).map((kind) => (
            <span key={kind}>
              <i style={{ background: COLOURS[kind] }} /> {text[`${kind}Key`]}
            </span>
          ))}
        </p>
        <Range
          name="thin"
          value={thin}
          min={0}
          max={Math.min(99, Math.max(12, thin, Math.ceil(Math.max(...size) / 80)))}
          isLive={isLive}
          set={choose("thin")}
        />
        <Range
          name="threshold"
          value={threshold}
          min={1}
          max={255}
          isLive={isLive}
          set={choose("threshold")}
        />
        <Switch label={text.windows} isOn={!items.includes("windows:0")} set={choose("windows")} />
        <Switch label={text.invert} isOn={invert === 1} set={choose("invert")} />
        <p class="help" id="plan-keys">
          {text.keys}
        </p>
      </div>
      <div class="buttons">
        {problem && <p role="alert">{problem}</p>}
        <button type="button" class="button" onClick={() => finish()}>
          {page("cancel")}
        </button>
        <button
          type="button"
          class="button primary"
          onClick={() => finish({ picture_width: width, tracing: items.join() })}
        >
          {text.accept}
        </button>
      </div>
    </dialog>
  );
}

export default function PlanView({ session, plan }: { session: Session; plan: PendingPlan }): VNode {
  // Another run that opens beneath it, as by the Back button, takes its place.
  const [opened, first] = [session.opened.value, useMemo(() => session.opened.peek(), [plan])];
  useEffect(() => {
    if (opened !== first) plan.finish();
  }, [opened]);
  return <Tracing key={plan.tracer} plan={plan} />;
}
