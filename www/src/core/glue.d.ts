export {};

declare module "../../pkg/flurry" {
  /** Goes on in the whole core, with all that the lean one held. scripts/site/cores.js adds it. */
  export function moveInto(module: WebAssembly.Module): void;
}
