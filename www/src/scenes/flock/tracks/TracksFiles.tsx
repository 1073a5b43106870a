// Tracks in and out.

import type { VNode } from "preact";
import { unclear } from "../../../core/files";
import { recallFiles } from "../../../core/keptFiles";
import type { Session } from "../../../core/session";
import { SaveTrajectories } from "../../../ui/SaveTrajectories";
import { heldTracks, playsTracks, twinLinks } from "./held";
import { OpenTracks } from "./OpenTracks";
import { text } from "./words";

/** Rows of about 85 bytes, in a file that Flurry can open again. */
const MOST_ROWS = 600_000;

export default function TracksFiles({ session }: { session: Session }): VNode {
  const tracks = heldTracks(session);
  const every = (): number =>
    Math.ceil(((session.core.steps + 1) * (session.core.view("id")?.length ?? 0)) / MOST_ROWS);
  const ask = async (id: string): Promise<void> => {
    unclear.value = await recallFiles(id);
    if (!unclear.peek()) session.notify(text.notKept);
  };
  return (
    <div class="control">
      <div class="buttons">
        <OpenTracks session={session} />
        {tracks && (
          <>
            <button type="button" class="button" onClick={() => ask(tracks.id)}>
              {text.columns}
            </button>
            <button
              type="button"
              class="button"
              onClick={() =>
                session.dropAsset(
                  playsTracks(session) ? twinLinks(session, tracks).model : session.core.link(false),
                )
              }
            >
              {text.close}
            </button>
          </>
        )}
      </div>
      <p class="help">{text.openHelp}</p>
      <div class="buttons">
        <SaveTrajectories session={session} name="tracks.csv" text={text} every={every} />
      </div>
      <p class="help">{text.saveHelp}</p>
    </div>
  );
}
