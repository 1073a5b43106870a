// Files that the user drops on the page, picks or saves.

import { signal } from "@preact/signals";
import { Playground } from "../../pkg/flurry";
import { compiled } from "./engine";
import { startJob } from "./jobs";
import type { Session } from "./session";
import { page } from "./strings";
import type { Report } from "./worker";

/** Whether a file is being held over the page. */
export const dragging = signal(false);

/** The files that are being read, and how to give up on them. */
export const reading = signal<{ name: string; cancel(): void } | undefined>(undefined);

/** Textures that come along with a model are not needed, and may be large. */
const TEXTURE = /\.(png|jpe?g|webp|ktx2?|tga|dds|bmp|tiff?|exr)$/i;
const MODEL = /\.(obj|glb|gltf)$/i;

async function openPolicy(session: Session, file: File): Promise<void> {
  try {
    await (await import("./policyFile")).openPolicy(session, file);
  } catch (error) {
    session.notify(page("fileUnreadable", { name: file.name, cause: (error as Error).message }));
  }
}

/** Of several files, such as a .gltf with its .bin, the core picks the one that holds the scene. */
export async function openFiles(session: Session, given: File[]): Promise<void> {
  const hasModel = given.some(({ name }) => MODEL.test(name));
  const files = given.filter(({ name }) => !(hasModel && TEXTURE.test(name)));
  if (files.length === 0) return;
  if (/\.policy(\.txt)?$/i.test(files[0].name)) return openPolicy(session, files[0]);
  const names = files.map(({ name }) => name);
  let stop: (() => void) | undefined;
  const own = {
    name: names.join(", "),
    cancel(): void {
      stop?.();
      reading.value = undefined;
    },
  };
  const finish = (outcome: Report): void => {
    if (reading.peek() !== own) return;
    reading.value = undefined;
    if (outcome instanceof Uint8Array) session.openAsset(outcome);
    else session.notify(String(outcome));
  };
  reading.peek()?.cancel();
  reading.value = own;
  try {
    for (const file of files) Playground.checkFileSize(file.name, file.size);
  } catch (error) {
    return finish((error as Error).message);
  }
  try {
    const contents = await Promise.all(files.map(async (file) => new Uint8Array(await file.arrayBuffer())));
    stop = startJob(compiled, { names, contents }, (report) => finish(report ?? page("noWorkers")));
  } catch (error) {
    finish(page("fileUnreadable", { name: own.name, cause: (error as Error).message }));
  }
}

export function download(name: string, content: string | Uint8Array | Blob): void {
  const type = content instanceof Blob ? content.type : "application/octet-stream";
  const href = URL.createObjectURL(new Blob([content as BlobPart], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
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
