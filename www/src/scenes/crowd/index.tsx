import type { VNode } from "preact";
import { openFiles } from "../../core/files";
import type { Player } from "../../core/player";
import type { Session } from "../../core/session";
import { page, words } from "../../core/strings";
import type { Look, SceneModule, Tool } from "../../render/look";
import { Viewpoint } from "../../render/viewpoint";
import { Guides } from "./guides";
import { People } from "./people";
import { Plan } from "./plan";

const TARGET_ID = 0;

function createLook(session: Session): Look {
  const viewpoint = Viewpoint.flat(session.description.peek().stage.size, "down");
  const [plan, people, guides] = [new Plan(viewpoint), new People(viewpoint), new Guides(viewpoint)];
  return {
    viewpoint,
    drawBackdrop: (context, frame) => plan.draw(context, frame),
    agents: (frame) => people.update(frame),
    drawAgents: (context, frame) => people.draw(context, frame),
    drawOverlay: (context, frame) => guides.draw(context, frame),
    dispose: () => people.dispose(),
  };
}

const target: Tool = {
  name: "target",
  icon: "M12 4a8 8 0 1 0 0 16 8 8 0 0 0 0-16zm0 6a2 2 0 1 0 0 4 2 2 0 0 0 0-4z",
  tap({ session, world: [x, y] }) {
    session.remember(TARGET_ID);
    session.act(`place ${TARGET_ID} target ${x} ${y} 0`);
    // With everyone gone, a new target can only mean a new run.
    if (session.core.finished) session.restart();
  },
};

function Panel({ player: { session } }: { player: Player }): VNode {
  const { text } = words.crowd;
  const pick = (input: HTMLInputElement): void => {
    void openFiles(session, [...(input.files ?? [])]);
    input.value = "";
  };
  const clear = (): void => {
    session.remember(TARGET_ID);
    session.act(`remove ${TARGET_ID}`);
  };
  return (
    <div class="control">
      <div class="buttons">
        <label class="button">
          {text.openMap}
          <input type="file" class="unseen" onChange={(event) => pick(event.currentTarget)} />
        </label>
        {session.description.value.marks.length > 0 && (
          <button type="button" class="button" onClick={clear}>
            {text.clearTarget}
          </button>
        )}
      </div>
      <p class="help">{text.openMapHelp}</p>
    </div>
  );
}

function Overlay({ player }: { player: Player }): VNode | null {
  if (!player.finished.value) return null;
  return (
    <p class="card ending" role="status">
      {words.crowd.text.finished}
      <button type="button" class="button primary" onClick={() => player.toggle()}>
        {page("restart")}
      </button>
    </p>
  );
}

export const crowd: SceneModule = {
  lookKey: (session) => session.description.peek().stage.size.join(),
  createLook,
  tools: () => [target],
  Panel,
  Overlay,
};
