import { render } from "preact";
import { followAddress } from "./core/address";
import { createApi, type Flurry } from "./core/api";
import { loadCore } from "./core/engine";
import { acceptDrops, fileOpeners, reopenKeptFiles } from "./core/files";
import { answerHost } from "./core/host";
import { labelSources } from "./core/messages";
import { suitDevice } from "./core/opening";
import { Player } from "./core/player";
import { openSession, recoverFromCrashes, reportStorageTrouble } from "./core/recovery";
import { words } from "./core/strings";
import { followLinkedTheme } from "./core/theme";
import { keepForOffline } from "./offline/register";
import { Picture } from "./render/picture";
import { loadScenes, sceneModules } from "./scenes";
import { App } from "./ui/App";
import { followLanguage } from "./ui/Language";
import { listenForShortcuts } from "./ui/shortcuts";
import "./ui/theme.css";
import "./ui/stage.css";
import "./ui/layout.css";
import "./ui/controls.css";
import "./ui/topbar.css";
import "./ui/panel.css";

declare global {
  interface Window {
    flurry: Flurry;
  }
}

fileOpeners.push(
  {
    names: /\.(md|markdown)(\.txt)?$/i,
    open: async (session, file) => (await import("./lessons/open")).openLessonFile(session, file),
  },
  {
    names: /\.py(\.txt)?$/i,
    open: async (session, file) => (await import("./editor/open")).openProgramFile(session, file),
  },
);

fileOpeners.push({
  names: /\.(html?|zip|docx|xlsx|od[st])$/i,
  open: async (session, _, all) => (await import("./class/open")).openHandIns(session, all),
});

const root = document.getElementById("app") as HTMLElement;

const still = document.getElementById("still") as HTMLElement;

async function start(): Promise<Player> {
  // start/still.js has found that this browser will not do.
  if (still.querySelector("[role=alert]")) throw new Error(still.textContent);
  await Promise.all([loadCore(), loadScenes()]);
  const session = openSession(location.href);
  const player = new Player(session);
  const picture = new Picture(player, sceneModules);
  labelSources.push((name) => words[session.description.peek().scene].params[name]);
  suitDevice(session, picture.drawsInSoftware);
  followAddress(session);
  followLinkedTheme(session);
  acceptDrops(session);
  recoverFromCrashes(player);
  reportStorageTrouble(session);
  await followLanguage(session);
  listenForShortcuts({ player, picture });
  answerHost(player);
  render(<App player={player} picture={picture} />, root);
  still.remove();
  keepForOffline();
  await reopenKeptFiles(session);
  return player;
}

const started = start();
window.flurry = createApi(started);
// start/still.js hears of it, and says why.
started.catch(reportError);
