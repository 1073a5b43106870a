// What scripts/site/cores.js adds to the page's modules.

declare module "virtual:lean-cores" {
  /** By scene, the address of a core that holds no other. */
  const urls: Record<string, string>;
  export default urls;
}
