import { render } from "preact";
import { followAddress } from "./core/address";
import { createApi, type Flurry } from "./core/api";
import { loadCore } from "./core/engine";
import { acceptDrops } from "./core/files";
import { Player } from "./core/player";
import { recoverFromCrashes, reportStorageTrouble } from "./core/recovery";
import { Session } from "./core/session";
import { page } from "./core/strings";
import { App } from "./ui/App";
import { followLanguage } from "./ui/Language";
import "./ui/theme.css";
import "./ui/layout.css";
import "./ui/controls.css";

declare global {
  interface Window {
    flurry: Flurry;
  }
}

const root = document.getElementById("app") as HTMLElement;

async function start(): Promise<Player> {
  await loadCore();
  const session = new Session(location.href);
  const player = new Player(session);
  followAddress(session);
  acceptDrops(session);
  recoverFromCrashes(session);
  reportStorageTrouble(session);
  await followLanguage(session);
  render(<App player={player} />, root);
  return player;
}

const started = start();
window.flurry = createApi(started);
started.catch((error: Error) => {
  const text =
    error instanceof WebAssembly.CompileError ? page("noSimd") : page("noLoad", { cause: error.message });
  render(
    <p class="fatal" role="alert">
      {text}
    </p>,
    root,
  );
});
