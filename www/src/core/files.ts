// Files that the user drops on the page or picks.

import { signal } from "@preact/signals";
import { Playground } from "../../pkg/flurry";
import type { Session } from "./session";
import { page } from "./strings";

/** Whether a file is being held over the page. */
export const dragging = signal(false);

/** Of several files, such as a map with its .scen, this opens the map. */
export async function openFiles(session: Session, files: File[]): Promise<void> {
  const file = files.find((file) => /\.map$/i.test(file.name)) ?? files[0];
  if (!file) return;
  try {
    Playground.checkFileSize(file.name, file.size);
    session.openFile(file.name, new Uint8Array(await file.arrayBuffer()));
  } catch (error) {
    if (error instanceof WebAssembly.RuntimeError) throw error;
    const cause = (error as Error).message;
    session.notify(
      error instanceof DOMException ? page("fileUnreadable", { name: file.name, cause }) : cause,
    );
  }
}

export function acceptDrops(session: Session): void {
  const holdsFiles = (event: DragEvent): boolean => event.dataTransfer?.types.includes("Files") ?? false;
  addEventListener("dragover", (event) => {
    dragging.value = holdsFiles(event);
    if (holdsFiles(event)) event.preventDefault();
  });
  addEventListener("dragleave", (event) => {
    if (!event.relatedTarget) dragging.value = false;
  });
  addEventListener("drop", (event) => {
    dragging.value = false;
    if (!holdsFiles(event)) return;
    event.preventDefault();
    void openFiles(session, [...(event.dataTransfer?.files ?? [])]);
  });
}
