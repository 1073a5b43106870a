import { loadWords } from "../core/strings";
import type { SceneModule } from "../render/look";

const LOADERS: Record<string, () => Promise<SceneModule>> = {
  flock: async () => (await import("./flock")).flock,
  crowd: async () => (await import("./crowd")).crowd,
  snow: async () => (await import("./snow")).snow,
};

export const SCENE_NAMES = Object.keys(LOADERS);

/** Those that have been loaded. The session opens no scene before it is here. */
export const sceneModules: Record<string, SceneModule> = {};

export async function loadScene(name: string): Promise<void> {
  // A scene's modules take hold of its words as they load.
  await loadWords(name);
  sceneModules[name] = await LOADERS[name]();
}
