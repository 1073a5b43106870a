import { loadWords } from "../core/strings";
import type { SceneModule } from "../render/look";

const LOADERS: Record<string, () => Promise<SceneModule>> = {
  flock: async () => (await import("./flock")).flock,
  crowd: async () => (await import("./crowd")).crowd,
  snow: async () => (await import("./snow")).snow,
};

export const sceneModules: Record<string, SceneModule> = {};

export async function loadScenes(): Promise<void> {
  const load = async (name: string): Promise<void> => {
    // A scene's modules take hold of its words as they load.
    await loadWords(name);
    sceneModules[name] = await LOADERS[name]();
  };
  await Promise.all(Object.keys(LOADERS).map(load));
}
