// "How many can this device run?"

import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Capacity } from "../../core/capacity";
import { compiled } from "../../core/engine";
import { HAS_WEBGPU } from "../../core/gpu/engine";
import type { GpuSpeed } from "../../core/gpu/speed";
import { startJob } from "../../core/jobs";
import { TIME_SHARE } from "../../core/player";
import { fill, formatNumber, page, words } from "../../core/strings";
import { type Stage, showDialog } from "../state";
import { text } from "./words";

/** It times one preset in any scene, so that devices can be compared. */
function GpuTest(): VNode {
  const [speed, hear] = useState<GpuSpeed | string>();
  useEffect(() => {
    let isWanted = true;
    import("../../core/gpu/speed")
      .then(({ timeGpu }) => timeGpu(() => isWanted))
      .then(
        (found) => hear(found ?? text.noGpu),
        (error: Error) => hear(`${text.testFailed} ${error.message}`),
      );
    return () => {
      isWanted = false;
    };
  }, []);
  if (speed === undefined) return <progress aria-label={text.testingGpu} />;
  if (typeof speed === "string") return <p>{speed}</p>;
  const figures = { count: formatNumber(speed.count), time: formatNumber(speed.milliseconds) };
  return (
    <p>
      <strong class="figure">{fill(text.gpuSpeed, figures)}</strong>
      {fill(text.gpuSpeedHelp, { adapter: speed.adapter })}
    </p>
  );
}

export default function Device({ player }: Stage): VNode {
  const { session } = player;
  const [report, hear] = useState<number | Capacity | string>(0);
  useEffect(() => {
    // The run would compete with the test.
    const wasPlaying = player.playing.peek();
    player.pause();
    const asset = session.description.peek().fileName ? session.asset : undefined;
    const link = session.core.link(false) + (session.get("engine") ? "&engine=cpu" : "");
    const job = { link, asset, timeShare: TIME_SHARE };
    const stop = startJob(compiled, job, (heard) => hear((heard as typeof report | undefined) ?? ""));
    return () => {
      stop();
      if (wasPlaying) player.play();
    };
  }, [player, session]);

  const result = typeof report === "object" ? report : undefined;
  const use = (): void => {
    showDialog();
    session.set("count", result?.count ?? 1);
  };
  const agents = words[session.description.value.scene].params.count.label;
  return (
    <div class="sheet">
      <p>{text.deviceHelp}</p>
      <div role="status">
        {typeof report === "number" && <progress value={report} aria-label={text.testing} />}
        {typeof report === "string" && `${text.testFailed} ${report}`}
        {result?.count === 0 && text.tooSlow}
        {result && result.count > 0 && (
          <p>
            <strong class="figure">
              {fill(text.capacity, { agents, count: formatNumber(result.count) })}
            </strong>
            {page("stepTime", { time: formatNumber(result.milliseconds) })}. {result.isLimit && text.atLimit}
          </p>
        )}
        {typeof report !== "number" && HAS_WEBGPU && <GpuTest />}
      </div>
      <div class="buttons">
        {result && result.count > 0 && !session.access.isLocked("count") && (
          <button type="button" class="button primary" onClick={use}>
            {text.useCount}
          </button>
        )}
        {typeof report === "number" && (
          <button type="button" class="button" onClick={() => showDialog()}>
            {page("cancel")}
          </button>
        )}
      </div>
    </div>
  );
}
