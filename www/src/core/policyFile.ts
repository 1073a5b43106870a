// Saving and loading what prey have learned.

import { labOpenPolicy, labPolicyFile, Playground } from "../../pkg/flurry";
import { download } from "./files";
import { thrown } from "./messages";
import type { Session } from "./session";

export function savePolicy(link: string): void {
  download("prey.policy", labPolicyFile(link) ?? "");
}

/** Gives the policy to the page's prey, or opens prey for it. A broken file changes nothing. */
export async function openPolicy(session: Session, file: File): Promise<void> {
  try {
    Playground.checkFileSize(file.name, file.size);
    const bytes = new Uint8Array(await file.arrayBuffer());
    const link = session.get("model") === "prey" ? session.address : "scene=flock&preset=prey";
    session.openScene(labOpenPolicy(link, file.name, bytes));
  } catch (error) {
    session.notify(thrown(error));
  }
}
