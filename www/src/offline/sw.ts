// The service worker. A version is stored whole or not at all, and every file but the page itself has its
// content in its name, so no page can be given a file of another version.

/** scripts/site/offline.js puts this in front. `files` has each one's integrity hash, by path. */
declare const SITE: { version: string; entry: string; files: Record<string, string> };

// TypeScript cannot load its worker types beside those of the page.
interface WorkerEvent extends Event {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}
const worker = self as unknown as {
  registration: ServiceWorkerRegistration;
  clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
  addEventListener(type: string, listener: (event: WorkerEvent) => void): void;
};

const HOME = worker.registration.scope;
/** One host may serve several copies, under different paths. */
const FAMILY = `flurry ${HOME} `;
const OWN = FAMILY + SITE.version;

async function fetchWhole(url: string, options: RequestInit): Promise<[string, Response]> {
  const response = await fetch(url, options);
  if (!response.ok) throw new Error(`${url}: ${response.status}`);
  // The copy has forgotten any redirect, with which it could not answer a navigation.
  const headers = { "Content-Type": response.headers.get("Content-Type") ?? "" };
  return [url, new Response(await response.blob(), { headers })];
}

async function install(): Promise<void> {
  // The page has no hash, since some hosts add to it. It must name this version's script.
  const page = await fetchWhole(`${HOME}index.html`, { cache: "no-cache" });
  if (!(await page[1].clone().text()).includes(SITE.entry)) throw new Error("The site is being updated.");
  const files = await Promise.all(
    Object.entries(SITE.files).map(([path, integrity]) => fetchWhole(HOME + path, { integrity })),
  );
  // Made anew, it comes last in the list of caches, even when a host goes back to an older version.
  await caches.delete(OWN);
  const cache = await caches.open(OWN);
  await Promise.all([page, ...files].map((file) => cache.put(...file))).catch(async (error: unknown) => {
    await caches.delete(OWN);
    throw error;
  });
  await worker.skipWaiting();
}

async function activate(): Promise<void> {
  const older = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== OWN);
  // The last of them stays, for tabs that are still open on it.
  await Promise.all(older.slice(0, -1).map((name) => caches.delete(name)));
  await worker.clients.claim();
}

async function answer(request: Request, isPage: boolean): Promise<Response> {
  const kept = isPage ? caches.match(`${HOME}index.html`, { cacheName: OWN }) : caches.match(request.url);
  return (await kept) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => {
  const url = event.request.url.replace(/[?#].*/s, "");
  const isPage = url === HOME || url === `${HOME}index.html`;
  if (isPage || url.startsWith(`${HOME}assets/`)) event.respondWith(answer(event.request, isPage));
});
