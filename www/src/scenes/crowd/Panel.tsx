// The crowd's own part of the panel: files in and out, and clearing what was drawn.

import type { VNode } from "preact";
import { download, openFiles } from "../../core/files";
import { thrown } from "../../core/messages";
import type { Player } from "../../core/player";
import { fill, formatNumber, words } from "../../core/strings";
import { lazy } from "../../ui/Lazy";
import { SaveTrajectories } from "../../ui/SaveTrajectories";
import { marksOf, remove } from "./drawing";
import { EditWalls } from "./EditWalls";

const EventList = lazy(() => import("./EventList"));

export function Panel({ player }: { player: Player }): VNode {
  const { session } = player;
  const { text } = words.crowd;
  const { terrain, stage } = session.description.value;
  const pick = (input: HTMLInputElement): void => {
    void openFiles(session, [...(input.files ?? [])]);
    input.value = "";
  };
  const clearButton = (label: string, ...kinds: string[]): VNode | false =>
    marksOf(session, ...kinds).length > 0 && (
      <button type="button" class="button" onClick={() => remove(session, marksOf(session, ...kinds))}>
        {label}
      </button>
    );
  const saveGraph = (): void => {
    try {
      download("graph.xml", session.core.graphXml());
    } catch (error) {
      if (error instanceof WebAssembly.RuntimeError) throw error;
      session.notify(thrown(error));
    }
  };
  const [width, depth, height] = [
    stage.size[0],
    stage.size[1],
    terrain ? terrain.heights[1] - terrain.heights[0] : 0,
  ].map(formatNumber);
  return (
    <div class="control">
      {terrain?.file && (
        <p class="about">
          {fill(terrain.hasModel ? text.modelSize : text.planSize, {
            width,
            depth,
            height,
          })}
        </p>
      )}
      {marksOf(session, "counter", "wait", "fire").length > 0 && <EventList session={session} />}
      <div class="buttons">
        <EditWalls session={session} />
        {clearButton(text.clearTarget, "target")}
        {clearButton(text.clearProps, "barrier", "cart")}
        {clearButton(text.clearDrawing, "wall", "door", "exit", "start", "erased")}
      </div>
      <div class="buttons">
        <label class="button">
          {text.openMap}
          <input type="file" multiple class="unseen" onChange={(event) => pick(event.currentTarget)} />
        </label>
        <button type="button" class="button" disabled={!terrain?.nodes} onClick={saveGraph}>
          {text.saveGraph}
        </button>
      </div>
      <p class="help">{text.openMapHelp}</p>
      <div class="buttons">
        <SaveTrajectories session={session} name="trajectories.txt" text={text} />
      </div>
    </div>
  );
}
