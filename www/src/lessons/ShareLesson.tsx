// Giving a lesson to a class, or to another teacher.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { type Lesson, lessonForPupils, writeLesson } from "../../pkg/flurry";
import { fullLink } from "../core/address";
import { download } from "../core/files";
import { fill, formatNumber } from "../core/strings";
import { LinkButtons } from "../ui/dialogs/LinkButtons";
import { useClassPairs } from "./classLink";
import { Modal } from "./Modal";
import { offlineFile } from "./offlineFile";
import { text } from "./words";

const LONGEST_FOR_MAIL = 2000;

export function ShareLesson({ lesson, onClose }: { lesson: Lesson; onClose(): void }): VNode {
  const pairs = useClassPairs(lesson);
  const [hasFailed, setFailed] = useState(false);
  const name = lesson.id.replace(/^own-/, "") || "lesson";
  const saveOffline = async (): Promise<void> => {
    const page = await offlineFile(pairs ?? "", lesson.title).catch(() => undefined);
    setFailed(!page);
    if (page) download(`${name}.html`, page);
  };
  const choice = (words: { label: string; help: string }, onClick: () => void): VNode => (
    <button type="button" class="button" disabled={!pairs} onClick={onClick}>
      {words.label}
      <span class="help">{words.help}</span>
    </button>
  );
  return (
    <Modal title={text.shareTitle} onClose={onClose}>
      <h3>{text.forPupils}</h3>
      <p class="help">{text.forPupilsHelp}</p>
      <div class="buttons link-buttons">
        {pairs && <LinkButtons link={() => fullLink(pairs)} title={lesson.title} />}
      </div>
      {pairs && pairs.length > LONGEST_FOR_MAIL && (
        <p class="help">{fill(text.longLink, { count: formatNumber(pairs.length) })}</p>
      )}
      <div class="files">
        {choice(text.offlineFile, saveOffline)}
        {choice(text.pupilsFile, () =>
          download(`${name}-${text.pupilsSuffix}.md`, writeLesson(lessonForPupils(lesson))),
        )}
      </div>
      {hasFailed && <p role="alert">{text.noOfflineFile}</p>}
      <h3>{text.forTeachers}</h3>
      <div class="files">{choice(text.wholeFile, () => download(`${name}.md`, writeLesson(lesson)))}</div>
    </Modal>
  );
}
