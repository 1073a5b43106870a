// Where hand-ins come in, what could not be used, and what has been added.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { word } from "../core/messages";
import { fill, page } from "../core/strings";
import { ICONS, IconButton } from "../ui/Icon";
import { Kept } from "../ui/Kept";
import { hidesNames, type Roll, type Source } from "./roll";
import { text } from "./words";

export function addPasted(roll: Roll, pasted: string): void {
  const time = new Date().toLocaleTimeString([], { timeStyle: "short" });
  if (pasted.trim()) roll.add([new File([pasted], fill(text.pasted, { time }))]);
}

export function Intake({ roll }: { roll: Roll }): VNode {
  const [typed, setTyped] = useState("");
  const [before, setBefore] = useState<Source[]>();
  const sources = roll.sources.value;
  const isHidden = hidesNames.current.value;
  const problems = roll.entries.value.filter(({ standing }) => standing !== "marked");
  const choose = ({ currentTarget: input }: { currentTarget: HTMLInputElement }): void => {
    roll.add([...(input.files ?? [])]);
    input.value = "";
  };
  const addTyped = (): void => {
    addPasted(roll, typed);
    setTyped("");
  };
  const remove = (gone: Source[]): void => {
    setBefore(gone);
    roll.replace(sources.filter((source) => !gone.includes(source)));
  };
  const undo = (): void => {
    roll.replace([...sources, ...(before ?? [])]);
    setBefore(undefined);
  };
  return (
    <div class="intake">
      <section>
        <h3>{text.add}</h3>
        <p>{text.addHelp}</p>
        <textarea
          rows={3}
          aria-label={text.links}
          placeholder={text.linksPlaceholder}
          value={typed}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
        <div class="buttons">
          <button type="button" class="button" disabled={!typed.trim()} onClick={addTyped}>
            {text.addLinks}
          </button>
          <label class="button">
            {text.chooseFiles}
            <input type="file" multiple class="unseen" onChange={choose} />
          </label>
        </div>
        {roll.isKept.value ? <Kept>{text.kept}</Kept> : <p role="alert">{text.notKept}</p>}
      </section>
      {problems.length > 0 && (
        <section>
          <h3>{text.leftOut}</h3>
          <ul class="problems">
            {problems.map(({ name, source, standing, remark }, at) => (
              <li key={at}>
                <b>{text.standings[standing]}</b>
                {!isHidden && ` ${[name, word(source), remark && word(remark)].filter(Boolean).join(" · ")}`}
              </li>
            ))}
          </ul>
        </section>
      )}
      {(sources.length > 0 || before) && (
        <section>
          <h3>{text.added}</h3>
          <div class="buttons">
            <button
              type="button"
              class="button"
              disabled={sources.length === 0}
              onClick={() => remove(sources)}
            >
              {text.forget}
            </button>
            {before && (
              <button type="button" class="button" onClick={undo}>
                {page("undo")}
              </button>
            )}
          </div>
          <ul class="sources">
            {sources.map((source, at) => {
              const name = isHidden ? fill(text.file, { number: at + 1 }) : source.name;
              return (
                <li key={source.id}>
                  <span>{name}</span>
                  <IconButton
                    icon={ICONS.close}
                    label={fill(text.takeOut, { name })}
                    onClick={() => remove([source])}
                  />
                </li>
              );
            })}
          </ul>
        </section>
      )}
    </div>
  );
}
