import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { page } from "../core/strings";
import { ICONS, IconButton } from "../ui/Icon";
import "./modal.css";

interface Props {
  title: string;
  onClose(): void;
  children: ComponentChildren;
}

/** A dialog that is open for as long as it is shown. */
export function Modal({ title, onClose, children }: Props): VNode {
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => element.current?.showModal(), []);
  return (
    <dialog ref={element} class="card lesson-dialog" aria-label={title} onClose={onClose}>
      <header>
        <h2>{title}</h2>
        <IconButton icon={ICONS.close} label={page("close")} onClick={() => element.current?.close()} />
      </header>
      {children}
    </dialog>
  );
}
