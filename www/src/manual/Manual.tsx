// The pages of docs/, inside Flurry, so that they are there with no network too.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { language } from "../core/language";
import { page } from "../core/strings";
import { Prose } from "../lessons/Prose";
import { Sheet } from "../lessons/Sheet";
import "../lessons/lessons.css";

const files = import.meta.glob<string>("../../../docs/*.md", {
  query: "?raw",
  import: "default",
  eager: true,
});
const PAGES = new Map(Object.entries(files).map(([path, text]) => [path.replace(/.*\/|\.md$/g, ""), text]));
const PREFIX = "#manual-";

export default function Manual({ start, onClose }: { start: string; onClose(): void }): VNode {
  const [name, show] = useState(start);
  // Prose shows a link to any other file as plain text.
  const text = (PAGES.get(name) ?? "").replace(
    /\]\(([\w-]+\.md)?(#[\w-]+)?\)/g,
    (link, file = `${name}.md`, part = "") =>
      PAGES.has(file.slice(0, -3)) ? `](${PREFIX}${file.slice(0, -3)}${part})` : link,
  );
  const follow = (event: MouseEvent): void => {
    const href = (event.target as Element).closest("a")?.getAttribute("href");
    if (!href?.startsWith(PREFIX)) return;
    event.preventDefault();
    const [[next, part], paper] = [href.slice(PREFIX.length).split("#"), event.currentTarget as Element];
    const slug = ({ textContent }: Element): string =>
      textContent
        .toLowerCase()
        .replace(/[^\w\s-]/g, "")
        .replace(/\s/g, "-");
    show(next);
    setTimeout(() => {
      const heading = [...paper.querySelectorAll("h2, h3, h4")].find((own) => slug(own) === part);
      (heading ?? paper.closest("dialog")?.firstElementChild)?.scrollIntoView();
    });
  };
  const pages = (
    <select aria-label={page("manual")} value={name} onChange={(event) => show(event.currentTarget.value)}>
      {[...PAGES].map(([own, source]) => (
        <option key={own} value={own} lang="en">
          {/^# (.*)/m.exec(source)?.[1] ?? own}
        </option>
      ))}
    </select>
  );
  const remark = language.value !== "en" && <p class="help">{page("manualInEnglish")}</p>;
  return (
    <Sheet title={page("manual")} language="en" tools={remark} actions={pages} onClose={onClose}>
      {/* biome-ignore lint/a11y: it only hears the clicks of its links, which the keyboard makes too */}
      <div class="manual" onClick={follow}>
        <Prose text={text} />
      </div>
    </Sheet>
  );
}
