// A preset's picture. scripts/gallery.js makes them.

import type { VNode } from "preact";

const PICTURES = import.meta.glob<string>("../../gallery/*.webp", {
  eager: true,
  import: "default",
});

export function Thumbnail({ scene, preset }: { scene: string; preset: string }): VNode {
  const picture = PICTURES[`../../gallery/${scene}-${preset}.webp`];
  return picture ? <img class="thumbnail" src={picture} alt="" loading="lazy" /> : <span class="thumbnail" />;
}
