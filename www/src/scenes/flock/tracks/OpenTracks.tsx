import type { VNode } from "preact";
import { openFiles } from "../../../core/files";
import type { Session } from "../../../core/session";
import { text } from "./words";

export function OpenTracks({ session }: { session: Session }): VNode {
  const pick = (input: HTMLInputElement): void => {
    void openFiles(session, [...(input.files ?? [])]);
    input.value = "";
  };
  return (
    <label class="button">
      {text.open}
      <input type="file" multiple class="unseen" onChange={(event) => pick(event.currentTarget)} />
    </label>
  );
}

/** Stands in the picture until there is a file to play. */
export default function Invitation({ session }: { session: Session }): VNode {
  return (
    <p class="card ending">
      <span>{text.dropHere}</span>
      <OpenTracks session={session} />
    </p>
  );
}
