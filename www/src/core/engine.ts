// Loading the Rust core, and reading its arrays.

import leanUrls from "virtual:lean-cores";
import init, { moveInto, type Playground } from "../../pkg/flurry";
import wholeUrl from "../../pkg/flurry-whole.wasm?url";
import { isCached } from "../offline/register";

export type Column = Float32Array | Uint32Array | Uint8Array;

/** The core in use, which a worker is handed so that it need not fetch or compile it. */
export let compiled: WebAssembly.Module;

async function compile(url: string): Promise<WebAssembly.Module> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${response.status} ${response.statusText}`);
  // Streaming is refused where a server gives the file another type.
  const streams = response.headers.get("Content-Type") === "application/wasm";
  return streams ? WebAssembly.compileStreaming(response) : WebAssembly.compile(await response.arrayBuffer());
}

/** Shares one attempt among its callers. After a failure the next call tries again. */
export function once<T>(load: () => Promise<T>): () => Promise<T> {
  let attempt: Promise<T> | undefined;
  return () => {
    attempt ??= load().catch((error: unknown) => {
      attempt = undefined;
      throw error;
    });
    return attempt;
  };
}

/** The core with every scene, the file readers and the lab. It takes over from a lean one in mid-run. */
export const loadWhole = once(async () => {
  const whole = await compile(wholeUrl);
  if (compiled) moveInto(whole);
  compiled = whole;
  return whole;
});

/** Starts a core that can play this scene, and perhaps no other. */
export async function loadCore(scene: string): Promise<void> {
  compiled = await (scene in leanUrls && !isCached() ? compile(leanUrls[scene]) : loadWhole());
  await init({ module_or_path: compiled });
}

/** The scene's arrays, with no copy. They hold only until the core is next called. */
export function views<Name extends string>(core: Playground, names: readonly Name[]): Record<Name, Column> {
  const take = (): Record<Name, Column> =>
    Object.fromEntries(names.map((name) => [name, core.view(name) ?? new Float32Array()])) as Record<
      Name,
      Column
    >;
  // Passing a name can itself grow the memory, which empties the views taken before it.
  const taken = take();
  return taken[names[0]].length > 0 ? taken : take();
}
