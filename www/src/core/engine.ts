// Loading the Rust core, and reading its arrays.

import init, { type Playground, type ViewName } from "../../pkg/flurry";
import coreUrl from "../../pkg/flurry.wasm?url";

export type Column = Float32Array | Uint32Array | Uint8Array;

/** The core, which a worker is handed so that it need not fetch or compile it. */
export let compiled: WebAssembly.Module;

export async function loadCore(): Promise<void> {
  const response = await fetch(coreUrl);
  if (!response.ok) throw new Error(`${coreUrl}: ${response.status}`);
  compiled = await WebAssembly.compile(await response.arrayBuffer());
  await init({ module_or_path: compiled });
}

/** The scene's arrays, with no copy. They hold only until the core is next called. */
export function views<Name extends ViewName>(core: Playground, names: readonly Name[]): Record<Name, Column> {
  const take = (): Record<Name, Column> =>
    Object.fromEntries(names.map((name) => [name, core.view(name) ?? new Float32Array()])) as Record<
      Name,
      Column
    >;
  // Passing a name can itself grow the memory, which empties the views taken before it.
  const taken = take();
  return taken[names[0]].length > 0 ? taken : take();
}
