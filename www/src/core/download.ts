// What is fetched when. The first view needs one scene; the rest comes after it has been painted.

import { Playground } from "../../pkg/flurry";
import { loadScene, SCENE_NAMES } from "../scenes";
import { loadCore, loadWhole, once } from "./engine";

/** Whether every scene can be opened at once. */
export let hasRest = false;

export const loadRest = once(async () => {
  await Promise.all([loadWhole(), ...SCENE_NAMES.map(loadScene)]);
  hasRest = true;
});

export async function loadFirst(link: string): Promise<void> {
  // Only a core can read a link, so which one to fetch is a guess.
  const named = /scene(?:=|%(?:25)*3d)([a-z]+)/i.exec(link)?.[1].toLowerCase();
  const guess = SCENE_NAMES.find((name) => name === named) ?? SCENE_NAMES[0];
  await Promise.all([loadCore(guess), loadScene(guess)]);
  if (Playground.sceneOf(link) !== guess) await loadRest();
}
