// Loading the Rust core, and reading its arrays.

import init, { type Playground } from "../../pkg/flurry";
import wasmUrl from "../../pkg/flurry.wasm?url";
import wholeUrl from "../../pkg/flurry-whole.wasm?url";

export type Column = Float32Array | Uint32Array | Uint8Array;

/** The compiled core, which a worker is handed so that it need not fetch or compile it. */
export let compiled: WebAssembly.Module;

let whole: WebAssembly.Module | undefined;

async function compile(url: string): Promise<WebAssembly.Module> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${response.status} ${response.statusText}`);
  // Streaming is refused where a server gives the file another type.
  const streams = response.headers.get("Content-Type") === "application/wasm";
  return streams ? WebAssembly.compileStreaming(response) : WebAssembly.compile(await response.arrayBuffer());
}

export async function loadCore(): Promise<void> {
  compiled = await compile(wasmUrl);
  await init({ module_or_path: compiled });
}

/** The core with its file readers, which most visits never need. */
export async function loadReaders(): Promise<WebAssembly.Module> {
  whole ??= await compile(wholeUrl);
  return whole;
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
