// The one modal dialog, whose contents are fetched when first asked for.

import { useSignalEffect } from "@preact/signals";
import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { unclear } from "../core/files";
import { page } from "../core/strings";
import { ICONS, IconButton } from "./Icon";
import { lazy } from "./Lazy";
import { dialog, type Stage, showDialog } from "./state";

const waiting = (): VNode => <progress aria-label={page("loading")} />;

const DIALOGS = {
  share: { title: "shareTitle", Content: lazy<Stage>(() => import("./dialogs/Share"), waiting) },
  save: { title: "saveTitle", Content: lazy<Stage>(() => import("./dialogs/Save"), waiting) },
  options: { title: "options", Content: lazy<Stage>(() => import("./dialogs/Options"), waiting) },
  help: { title: "help", Content: lazy<Stage>(() => import("./dialogs/Help"), waiting) },
  device: { title: "deviceTitle", Content: lazy<Stage>(() => import("./dialogs/Device"), waiting) },
  about: { title: "aboutModel", Content: lazy<Stage>(() => import("../about/About"), waiting) },
  columns: { title: "columnsTitle", Content: lazy<Stage>(() => import("./dialogs/Columns"), waiting) },
} as const;

export function Dialogs(stage: Stage): VNode {
  const element = useRef<HTMLDialogElement>(null);
  const shown = dialog.value && DIALOGS[dialog.value];
  useSignalEffect(() => unclear.value && showDialog("columns"));
  useLayoutEffect(() => {
    element.current?.close();
    if (shown) element.current?.showModal();
  }, [shown]);
  return (
    <dialog
      ref={element}
      class="card"
      aria-label={shown && page(shown.title)}
      onClose={({ currentTarget }) => currentTarget.open || showDialog()}
    >
      {shown && (
        <>
          <header>
            <h2>{page(shown.title)}</h2>
            <IconButton icon={ICONS.close} label={page("close")} onClick={() => showDialog()} />
          </header>
          <shown.Content {...stage} />
        </>
      )}
    </dialog>
  );
}
