import type { VNode } from "preact";
import { word } from "../core/messages";
import type { Session } from "../core/session";
import { page } from "../core/strings";
import { ICONS, IconButton } from "./Icon";

export function Notices({ session }: { session: Session }): VNode {
  return (
    <div class="notices" aria-live="polite">
      {session.notices.value.map((notice) => (
        <div class="card notice" role="alert" key={word(notice)}>
          <span>{word(notice)}</span>
          <IconButton icon={ICONS.close} label={page("dismiss")} onClick={() => session.dismiss(notice)} />
        </div>
      ))}
    </div>
  );
}
