// What belongs to the whole lesson, and its file as text.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { type About, type Lesson, readLesson } from "../../../pkg/flurry";
import { faultInWords } from "../library";
import { text as lessonText } from "../words";
import { Action, type Edit, NumberField, TextField } from "./fields";
import { text } from "./words";

interface Props {
  lesson: Lesson;
  /** The lesson's file. */
  source: string;
  edit: Edit<Lesson>;
}

function Source({ source, edit }: Props): VNode {
  const [typed, setTyped] = useState<string>();
  const reading = typed === undefined ? undefined : readLesson(typed);
  const apply = (): void => {
    edit((own) => Object.assign(own, reading?.lesson));
    setTyped(undefined);
  };
  return (
    <details class="part">
      <summary>{text.source}</summary>
      <TextField label={text.source} hidesLabel isCode rows={14} value={typed ?? source} onInput={setTyped} />
      <div class="faults" role="status">
        {reading?.faults.map((fault, index) => (
          <p key={index}>{faultInWords(fault)}</p>
        ))}
      </div>
      <Action label={text.useSource} disabled={reading?.faults.length !== 0} onClick={apply} />
    </details>
  );
}

export function AboutForm(props: Props): VNode {
  const { lesson, edit } = props;
  const field = (name: "title" | "summary" | "guide", label: string, rows?: number): VNode => (
    <TextField
      label={label}
      rows={rows}
      value={lesson[name]}
      onInput={(value) => edit((own) => Object.assign(own, { [name]: value }), name)}
    />
  );
  const set = (values: Partial<About>): void => edit((own) => Object.assign(own.about, values), "about");
  const number = (name: "age" | "minutes", most: number): VNode => (
    <NumberField
      label={text[name]}
      whole
      range={[1, most]}
      value={lesson.about[name]}
      onInput={(value) => set({ [name]: value })}
      onEmptied={() => set({ [name]: undefined })}
    />
  );
  return (
    <>
      {field("title", text.title)}
      {field("summary", text.summary, 2)}
      <div class="row">
        <TextField
          label={text.subject}
          value={lesson.about.subject}
          onInput={(subject) => set({ subject })}
        />
        {number("age", 99)}
        {number("minutes", 999)}
      </div>
      {field("guide", lessonText.guide, 4)}
      <p class="help">{text.guideHelp}</p>
      <Source {...props} />
    </>
  );
}
