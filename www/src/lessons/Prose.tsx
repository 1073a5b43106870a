import type { VNode } from "preact";

/** A piece of a lesson file, which the build has turned into HTML. Never give it a user's text. */
export function Prose({ html, id }: { html: string; id?: string }): VNode {
  return <div class="prose" id={id} dangerouslySetInnerHTML={{ __html: html }} />;
}
