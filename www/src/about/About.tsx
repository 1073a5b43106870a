// The model in use: its equations, where it departs from its paper, and references to copy.

import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import english from "../../strings/en/about.json";
import { sharedLink } from "../core/classLink";
import { language, localised } from "../core/language";
import type { Session } from "../core/session";
import { fill, words } from "../core/strings";
import { Prose } from "../lessons/Prose";
import { CopyButton } from "../ui/Copy";
import type { Stage } from "../ui/state";
import { bibtex, plain } from "./citation";
import { WORKS, type Work } from "./references";
import "./about.css";

const text = localised("about", english);

const FOLDER = "../../about/";
const inEnglish = import.meta.glob<string>("../../about/en/*.md", {
  query: "?raw",
  import: "default",
  eager: true,
});
const others = import.meta.glob<string>(["../../about/*/*.md", "!../../about/en/*"], {
  query: "?raw",
  import: "default",
});

/** Presets that run another's program. */
const SAME_PROGRAM: Record<string, string> = { "great-murmuration": "starlings" };

/** The page of a preset's program or of an old revision, or else the model's, or that of a scene with one model. */
function pageOf(session: Session): string {
  const [{ scene, preset, revision }, model] = [session.description.value, session.get("model")];
  const names = [
    `${scene}-${model}-${SAME_PROGRAM[preset] ?? preset}`,
    `${scene}-${model}-${revision}`,
    `${scene}-${model}`,
  ];
  return names.find((name) => name in WORKS) ?? scene;
}

/** English stands in for a translation that is missing, or has yet to come. */
function usePage(name: string): string {
  const path = `${FOLDER}${language.value}/${name}.md`;
  const [translated, keep] = useState<Record<string, string>>({});
  useEffect(
    () =>
      void others[path]?.().then(
        (source) => keep({ [path]: source }),
        () => {},
      ),
    [path],
  );
  return translated[path] ?? inEnglish[`${FOLDER}en/${name}.md`];
}

function Reference({ work }: { work: Work }): VNode {
  const [byHand, showByHand] = useState<string>();
  const copy = (label: string, written: string): VNode => (
    <CopyButton label={label} text={() => written} onRefused={() => showByHand(written)} />
  );
  return (
    <li>
      <p>{plain(work)}</p>
      {copy(text.copy, plain(work))}
      {copy(text.copyBibtex, bibtex(work))}
      {byHand && (
        <textarea
          readOnly
          rows={4}
          aria-label={text.byHand}
          value={byHand}
          ref={(field) => field?.select()}
        />
      )}
    </li>
  );
}

export default function About({ player: { session } }: Stage): VNode {
  const name = pageOf(session);
  const { scene, preset, revision, seed } = session.description.value;
  const title = fill(text.run, { preset: words[scene].presets[preset].label, revision, seed });
  const run: Work = { kind: "misc", authors: ["Flurry"], title, url: sharedLink(session) };
  return (
    <div class="model">
      <Prose text={usePage(name)} />
      <h4>{text.references}</h4>
      <ul class="references">
        {[...WORKS[name], run].map((work) => (
          <Reference key={work.title} work={work} />
        ))}
      </ul>
    </div>
  );
}
