import type { SceneModule } from "../render/look";
import { crowd } from "./crowd";
import { flock } from "./flock";
import { snow } from "./snow";

export const sceneModules: Record<string, SceneModule> = { flock, crowd, snow };
