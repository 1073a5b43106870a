// A page of paper: shown over everything, printed by itself, or saved as one HTML file.

import type { ComponentChildren, VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { download } from "../core/files";
import { page } from "../core/strings";
import style from "./sheet.css?inline";
import "./sheet.css";
import { text } from "./words";

interface Props {
  title: string;
  /** Without it, the page is not for saving. */
  fileName?: string;
  language: string;
  onClose(): void;
  /** Controls that are not part of the paper. */
  tools?: ComponentChildren;
  /** The buttons before Print. */
  actions?: ComponentChildren;
  children: ComponentChildren;
}

export function Sheet({ title, fileName, language, onClose, tools, actions, children }: Props): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const paper = useRef<HTMLDivElement>(null);
  const copy = (): HTMLElement => paper.current?.cloneNode(true) as HTMLElement;
  useEffect(() => {
    dialog.current?.showModal();
    // A dialog prints as one clipped screenful, so a copy in the page's own flow is printed instead.
    const printed = Object.assign(document.createElement("div"), { className: "printed" });
    const prepare = (): void => printed.replaceChildren(copy());
    document.body.append(printed);
    addEventListener("beforeprint", prepare);
    return () => {
      removeEventListener("beforeprint", prepare);
      printed.remove();
    };
  }, []);
  const save = (): void => {
    const file = document.implementation.createHTMLDocument(title);
    file.documentElement.lang = language;
    file.head.insertAdjacentHTML(
      "afterbegin",
      `<meta charset="utf-8"><meta name="viewport" content="width=device-width"><style>${style}</style>`,
    );
    file.body.append(copy());
    download(`${fileName}.html`, `<!doctype html>${file.documentElement.outerHTML}`);
  };
  return (
    <dialog ref={dialog} class="card desk" aria-label={title} onClose={onClose}>
      <header>
        {tools}
        <div class="buttons">
          {actions}
          {fileName && (
            <button type="button" class="button" onClick={save}>
              {text.save}
            </button>
          )}
          <button type="button" class={actions ? "button" : "button primary"} onClick={() => print()}>
            {text.print}
          </button>
          <button type="button" class="button" onClick={() => dialog.current?.close()}>
            {page("close")}
          </button>
        </div>
      </header>
      <div class="paper" lang={language} ref={paper}>
        {children}
      </div>
    </dialog>
  );
}
