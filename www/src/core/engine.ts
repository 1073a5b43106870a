// Loading the Rust core, and reading its arrays.

import init, { type Playground } from "../../pkg/flurry";
import wasmUrl from "../../pkg/flurry.wasm?url";

export type Column = Float32Array | Uint32Array | Uint8Array;

export async function loadCore(): Promise<void> {
  await init({ module_or_path: wasmUrl });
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
