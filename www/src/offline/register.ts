// Starts the service worker that keeps the site on the device.

import { signal } from "@preact/signals";

export const IS_SINGLE_FILE = import.meta.env.MODE === "single";

/** Whether the page would load again with no network. */
export const worksOffline = signal(IS_SINGLE_FILE);

function container(): ServiceWorkerContainer | undefined {
  try {
    return import.meta.env.PROD && !IS_SINGLE_FILE ? navigator.serviceWorker : undefined;
  } catch {
    // In a sandboxed frame, even to look is an error.
    return undefined;
  }
}

export function keepForOffline(): void {
  const workers = container();
  // It fails where storage is blocked or full. The page then needs the network, as its help says.
  workers?.register("./sw.js").catch(() => {});
  void workers?.ready.then(() => {
    worksOffline.value = true;
  });
}
