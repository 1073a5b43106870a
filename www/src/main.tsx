import { render } from "preact";
import { followAddress } from "./core/address";
import { createApi, type Flurry } from "./core/api";
import { loadFirst, loadRest } from "./core/download";
import { acceptDrops } from "./core/files";
import { Player } from "./core/player";
import { openSession, recoverFromCrashes, reportStorageTrouble } from "./core/recovery";
import { page } from "./core/strings";
import { followLinkedTheme } from "./core/theme";
import { keepForOffline } from "./offline/register";
import { Picture } from "./render/picture";
import { sceneModules } from "./scenes";
import { App } from "./ui/App";
import { followLanguage } from "./ui/Language";
import { listenForShortcuts } from "./ui/shortcuts";
import "./ui/theme.css";
import "./ui/stage.css";
import "./ui/layout.css";
import "./ui/controls.css";

declare global {
  interface Window {
    flurry: Flurry;
  }
}

const root = document.getElementById("app") as HTMLElement;

/** Resolves after the first frame, or soon in a hidden tab, which has none. */
function painted(): Promise<void> {
  return new Promise((done) => {
    requestAnimationFrame(() => requestAnimationFrame(() => done()));
    setTimeout(done, 1000);
  });
}

async function start(): Promise<Player> {
  await loadFirst(location.href);
  const session = openSession(location.href);
  const player = new Player(session);
  const picture = new Picture(player, sceneModules);
  followAddress(session);
  followLinkedTheme(session);
  acceptDrops(session);
  recoverFromCrashes(player);
  reportStorageTrouble(session);
  await followLanguage(session);
  listenForShortcuts({ player, picture });
  root.replaceChildren();
  render(<App player={player} picture={picture} />, root);

  await painted();
  // If this fails, the scene on show still works, and whatever needs the rest tries again.
  await loadRest().catch(() => {});
  keepForOffline();
  return player;
}

const started = start();
window.flurry = createApi(started);
started.catch((error: Error) => {
  const text =
    error instanceof WebAssembly.CompileError ? page("noSimd") : page("noLoad", { cause: error.message });
  root.replaceChildren();
  render(
    <p class="fatal" role="alert">
      {text}
    </p>,
    root,
  );
});
