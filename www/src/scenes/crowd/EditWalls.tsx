import type { VNode } from "preact";
import { TOOLS } from "../../core/access";
import { openChecked } from "../../core/plans";
import type { Session } from "../../core/session";
import { words } from "../../core/strings";

/** Brings the plan view back, where the run is on a picture. */
export function EditWalls({ session }: { session: Session }): VNode | null {
  const { terrain, controls } = session.description.value;
  const [name, { access }] = [terrain?.file, session];
  const isPicture = controls.some(({ param, relevant }) => relevant && param.name === "picture_width");
  if (!name || !isPicture || access.isLocked(TOOLS) || access.isLocked("tracing")) return null;
  return (
    <button
      type="button"
      class="button"
      onClick={() => void openChecked(session, session.core.ownAsset(), name)}
    >
      {words.crowd.text.editWalls}
    </button>
  );
}
