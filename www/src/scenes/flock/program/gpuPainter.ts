// Draws a program's animals by WebGPU. The code for that is fetched with the rest of what the graphics card needs.

import type { Color, Vector3 } from "three";
import { gpuNeeds } from "../../../core/gpu/engine";
import type { Space } from "../space";
import type { GpuAnimals } from "./gpuAnimals";

/** One species. Its uniforms are those of its WebGL shader. */
export interface Drawing {
  species: number;
  first: number;
  count: number;
  /** It changes with the shape. */
  key: string;
  /** With `isTiny`, in as few triangles as will do. */
  shape(isTiny: boolean): { corners: number[]; triangles: number[] };
  uniforms: Record<"lag" | "time" | "halfLength" | "distance", number> &
    Partial<Record<"leastPixels" | "shadow" | "edgeOn", number>> & {
      period: Vector3;
      beat: number[];
      own: Color;
      haze?: Color;
      /** Only silhouettes have one. */
      mirror?: number[];
    };
}

let loaded: typeof import("./gpuAnimals") | undefined;
gpuNeeds.push(async () => {
  loaded = await import("./gpuAnimals");
});

export class GpuPainter {
  private animals?: GpuAnimals;

  draw(canvas: HTMLCanvasElement, space: Space, drawings: Drawing[]): void {
    const pipeline = space.session.gpu.run.peek()?.pipeline;
    if (!pipeline || !loaded) return;
    if (this.animals?.device !== pipeline.device)
      this.animals = new loaded.GpuAnimals(canvas, pipeline.device);
    this.animals.draw(pipeline, space, drawings);
  }

  dispose(): void {
    this.animals?.dispose();
  }
}
