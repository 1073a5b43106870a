// The ways to hand a link on: the clipboard, a QR code, and the device's own share sheet.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { page } from "../../core/strings";
import { CopyButton } from "../Copy";
import { LONGEST_FOR_QR, QrCode } from "./QrCode";
import { text } from "./words";

interface Props {
  /** The whole address. It is asked for only when a button is pressed. */
  link(): string;
  /** Shown over the QR code. */
  title?: string;
}

export function SendButton({ link, title }: Props): VNode | null {
  if (!navigator.share) return null;
  // Closing the sheet rejects, and needs no word.
  const send = (): void => void navigator.share({ url: link(), title: title || "Flurry" }).catch(() => {});
  return (
    <button type="button" class="button" onClick={send}>
      {text.send}
    </button>
  );
}

/** They flow in the row that holds them. */
export function LinkButtons({ link, title = "" }: Props): VNode {
  const [byHand, showByHand] = useState<string>();
  const [scanned, showQr] = useState<string>();
  const isTooLong = scanned !== undefined && scanned.length > LONGEST_FOR_QR;
  return (
    <>
      <CopyButton label={page("copyLink")} text={link} onRefused={() => showByHand(link())} />
      <button type="button" class="button" onClick={() => showQr(link())}>
        {text.qr}
      </button>
      <SendButton link={link} title={title} />
      {byHand && (
        <label class="field by-hand">
          {text.copyByHand}
          <textarea readOnly rows={2} value={byHand} ref={(field) => field?.select()} />
        </label>
      )}
      {isTooLong && (
        <span class="help" role="alert">
          {text.tooLongForQr}
        </span>
      )}
      {scanned && !isTooLong && <QrCode link={scanned} title={title} onClose={() => showQr(undefined)} />}
    </>
  );
}
