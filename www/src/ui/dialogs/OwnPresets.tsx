// Saving, opening, deleting, exporting and importing the user's own presets.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { download } from "../../core/files";
import { LONGEST_NAME, type Saved, saved } from "../../core/saved";
import type { Session } from "../../core/session";
import { fill, page } from "../../core/strings";
import { ICONS, IconButton } from "../Icon";
import { Kept } from "../Kept";
import { showDialog } from "../state";
import { merge, readPresets, writePresets } from "./presetFile";
import { text } from "./words";

/** A preset is a run, so it leaves out what only says which part of the page is open. */
const LEFT_OUT = {
  lesson: "",
  lesson_text: "",
  lesson_view: "",
  pupil: "",
  step: "",
  lab: "",
  experiment: "",
  gallery: "",
  lang: "",
  theme: "",
};

export function OwnPresets({ session }: { session: Session }): VNode {
  const presets = saved.current.value;
  const [name, setName] = useState("");
  const [outcome, tell] = useState<{ words: string; deleted?: Saved }>();

  const add = async (given: Saved[] | Promise<Saved[]>, words: string): Promise<void> => {
    try {
      const [added, before] = [await given, saved.current.peek()];
      const all = merge(before, added);
      const isKept = saved.save(all);
      tell({ words: isKept ? fill(words, { count: all.length - before.length }) : text.notKept });
    } catch (error) {
      tell({ words: (error as Error).message });
    }
  };
  const save = (event: Event): void => {
    event.preventDefault();
    const link = session.asIf(LEFT_OUT, false, (core) => core.link(false));
    void add([{ name: name.trim(), link }], link.includes("&map=") ? text.savedWithoutMap : text.saved);
    setName("");
  };
  const remove = (deleted: Saved): void => {
    saved.save(presets.filter((other) => other !== deleted));
    tell({ words: fill(text.deleted, { name: deleted.name }), deleted });
  };
  const open = ({ link }: Saved): void => {
    showDialog();
    session.open(link);
  };
  const pick = ({ currentTarget: input }: { currentTarget: HTMLInputElement }): void => {
    const files = [...(input.files ?? [])];
    input.value = "";
    if (files.length === 0) return;
    void add(
      Promise.all(files.map(readPresets)).then((lists) => lists.flat()),
      text.imported,
    );
  };
  return (
    <section class="sheet">
      <h3>{text.ownPresets}</h3>
      <form class="naming" onSubmit={save}>
        <label class="field">
          {text.presetName}
          <input
            type="text"
            maxLength={LONGEST_NAME}
            value={name}
            onInput={(event) => setName(event.currentTarget.value)}
          />
        </label>
        <button type="submit" class="button primary" disabled={name.trim() === ""}>
          {text.savePreset}
        </button>
      </form>
      <p role="status" class="outcome">
        {outcome?.words}{" "}
        {outcome?.deleted && (
          <button type="button" class="button" onClick={() => add([outcome.deleted as Saved], text.saved)}>
            {page("undo")}
          </button>
        )}
      </p>
      {presets.length > 0 && <Kept>{text.presetsKept}</Kept>}
      <ul class="own">
        {presets.map((preset) => (
          <li key={preset.name}>
            <button type="button" class="button" dir="auto" onClick={() => open(preset)}>
              {preset.name}
            </button>
            <IconButton
              icon={ICONS.close}
              label={fill(text.delete, { name: preset.name })}
              onClick={() => remove(preset)}
            />
          </li>
        ))}
      </ul>
      <div class="buttons">
        <button
          type="button"
          class="button"
          disabled={presets.length === 0}
          onClick={() => download("flurry-presets.json", writePresets(presets))}
        >
          {text.exportPresets}
        </button>
        <label class="button">
          {text.importPresets}
          <input type="file" class="unseen" multiple onChange={pick} />
        </label>
      </div>
    </section>
  );
}
