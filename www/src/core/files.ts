// Files that the user drops on the page, picks or saves.

import { computed, effect, signal } from "@preact/signals";
import { Playground } from "../../pkg/flurry";
import { compiled } from "./engine";
import { formOf } from "./form";
import { startJob } from "./jobs";
import { type Given, keepFiles, recallFiles } from "./keptFiles";
import { linkWords } from "./linkWords";
import { thrown } from "./messages";
import { openChecked } from "./plans";
import type { Notice, Session } from "./session";
import { fill, page } from "./strings";
import type { Report } from "./worker";

/** Whether a file is being held over the page. */
export const dragging = signal(false);

/** The files that are being read, and how to give up on them. */
export const reading = signal<{ name: string; cancel(): void } | undefined>(undefined);

/** Tables of tracks whose columns the user is being asked about. */
export const unclear = signal<Given | undefined>(undefined);

/** Textures that come along with a model are not needed, and may be large. */
const TEXTURE = /\.(png|jpe?g|webp|ktx2?|tga|dds|bmp|tiff?|exr)$/i;
const MODEL = /\.(obj|glb|gltf)$/i;

export interface FileOpener {
  /** The names of the files that it opens. */
  names: RegExp;
  /** `all` are the files that came with the first. */
  open(session: Session, file: File, all: File[]): Promise<void>;
}

/** For files that are no scene. A view adds its own, and loads its code only when such a file comes. */
export const fileOpeners: FileOpener[] = [
  {
    names: /\.policy(\.txt)?$/i,
    open: async (session, file) => (await import("./policyFile")).openPolicy(session, file),
  },
];

/** Of several files, such as a .gltf with its .bin, the core picks the one that holds the scene. */
export async function openFiles(session: Session, given: File[]): Promise<void> {
  const hasModel = given.some(({ name }) => MODEL.test(name));
  const files = given.filter(({ name }) => !(hasModel && TEXTURE.test(name)));
  if (files.length === 0) return;
  const [first] = files;
  const opener = fileOpeners.find(({ names }) => names.test(first.name));
  if (opener)
    return opener
      .open(session, first, files)
      .catch(({ message: cause }: Error) =>
        session.notify(page("fileUnreadable", { name: first.name, cause })),
      );
  const names = files.map(({ name }) => name);
  await openGiven(session, names, async () => {
    for (const file of files) Playground.checkFileSize(file.name, file.size);
    const unreadable = ({ message: cause }: Error): never => {
      throw new Error(page("fileUnreadable", { name: names.join(", "), cause }));
    };
    const buffers = await Promise.all(files.map((file) => file.arrayBuffer())).catch(unreadable);
    return buffers.map((buffer) => new Uint8Array(buffer));
  });
}

function isUnclear(fault: Notice): boolean {
  const causes = typeof fault === "string" ? [] : fault.args;
  return causes.some(([, arg]) => arg.kind === "message" && arg.value.code === "tracks-unclear");
}

/** Says whether they could be read. If they are broken, `report` is told why in place of the page. */
export async function openGiven(
  session: Session,
  names: string[],
  load: () => Promise<Uint8Array[]>,
  report?: (fault: Notice) => void,
): Promise<boolean> {
  const given: Given = { names, contents: [] };
  const keep = async (): Promise<Uint8Array[]> => Object.assign(given, { contents: await load() }).contents;
  const askOrSay = (fault: Notice): void => {
    if (isUnclear(fault) && !formOf(session)) unclear.value = given;
    else session.notify(fault);
  };
  const asset = await read(names, keep, report ?? askOrSay);
  const id = asset && (await openChecked(session, asset, names[0])) && session.description.peek().fileId;
  if (id && !(await keepFiles(id, given)))
    session.notify(fill(linkWords.fileNotKept, { name: names.join(", ") }));
  return asset !== undefined;
}

/** Has a worker read files. It gives nothing if they are broken, which it reports, or if the user gave up. */
function read(
  names: string[],
  load: () => Promise<Uint8Array[]>,
  report: (fault: Notice) => void,
): Promise<Uint8Array | undefined> {
  return new Promise((done) => {
    let stop: (() => void) | undefined;
    const finish = (outcome?: Report | Notice): void => {
      if (reading.peek() !== own) return;
      stop?.();
      reading.value = undefined;
      if (outcome && !(outcome instanceof Uint8Array)) report(outcome as Notice);
      done(outcome instanceof Uint8Array ? outcome : undefined);
    };
    const own = { name: names.join(", "), cancel: () => finish() };
    reading.peek()?.cancel();
    reading.value = own;
    load().then(
      (contents) => {
        if (reading.peek() === own)
          stop = startJob(compiled, { names, contents }, (outcome) => finish(outcome ?? page("noWorkers")));
      },
      (error) => finish(thrown(error)),
    );
  });
}

/** Finds the file that a link names among those opened before. It resolves once the first link has had its turn. */
export function reopenKeptFiles(session: Session): Promise<void> {
  const missing = computed(() => {
    const { fileId, fileName } = session.description.value;
    return fileName !== undefined ? undefined : fileId;
  });
  const supply = async (id: string): Promise<void> => {
    const given = await recallFiles(id);
    const asset =
      given &&
      !reading.peek() &&
      (await read(
        given.names,
        async () => given.contents,
        (fault) => session.notify(fault),
      ));
    if (!asset || missing.peek() !== id) return;
    session.holdAsset(asset);
    session.reopen();
  };
  return new Promise((done) => {
    effect(() => void (missing.value ? supply(missing.value).finally(done) : done()));
  });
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
  addEventListener("paste", ({ clipboardData, target, defaultPrevented }) => {
    const pictures = [...(clipboardData?.files ?? [])].filter(({ type }) => type.startsWith("image/"));
    // Text that is copied from a document comes with a picture of itself.
    const isTyping =
      target instanceof Element && target.closest("input[type=text], textarea, [contenteditable]");
    if (!isTyping && !defaultPrevented && formOf(session) !== "kiosk") void openFiles(session, pictures);
  });
  addEventListener("drop", (event) => {
    dragging.value = false;
    if (!holdsFiles(event)) return;
    event.preventDefault();
    void openFiles(session, [...(event.dataTransfer?.files ?? [])]);
  });
}
