import type { VNode } from "preact";
import { fromCore } from "../core/messages";
import type { Session } from "../core/session";
import { page } from "../core/strings";
import { ICONS, IconButton } from "./Icon";

export function Notices({ session }: { session: Session }): VNode {
  return (
    <div class="notices" aria-live="polite">
      {session.notices.value.map((text) => (
        <div class="card notice" role="alert" key={text}>
          <span>{fromCore(text)}</span>
          <IconButton icon={ICONS.close} label={page("dismiss")} onClick={() => session.dismiss(text)} />
        </div>
      ))}
    </div>
  );
}
