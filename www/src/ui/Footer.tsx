import type { VNode } from "preact";
import { fullLink } from "../core/address";
import type { Session } from "../core/session";
import { page } from "../core/strings";
import { CopyButton } from "./Copy";
import { copyRefused, showDialog } from "./state";

export function Footer({ session }: { session: Session }): VNode {
  const link = (): string => {
    // The link alone will not do, and the dialog says so.
    if (session.description.peek().terrain?.file) showDialog("share");
    return fullLink(session.core.link(false));
  };
  const share = (isRefused: boolean): void => {
    copyRefused.value = isRefused;
    showDialog("share");
  };
  return (
    <footer class="buttons">
      <CopyButton class="primary" label={page("copyLink")} text={link} onRefused={() => share(true)} />
      <button type="button" class="button" onClick={() => share(false)}>
        {page("share")}
      </button>
      <button type="button" class="button" onClick={() => showDialog("save")}>
        {page("save")}
      </button>
    </footer>
  );
}
