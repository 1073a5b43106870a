// The sky, and the trees and lamps that stand round the camera wherever it goes.

import { Vector3 } from "three";
import { fillSky, glow, scatter } from "../../../render/paint";
import type { Viewpoint } from "../../../render/viewpoint";
import { FIR_KINDS, fir } from "./firs";
import { fromNearest, HAZE, LAMP, PATH, type Weather } from "./park";

const MOON = new Vector3(-0.2, 0.47, -1).multiplyScalar(1e4);
/** Metres. Each plot may hold one tree. */
const PLOT = 5;
const FARTHEST = 70;
const LAMPLIGHT = "255 178 84";

/** Draws the sky, and gives the height of the horizon on the screen. */
export function drawSky(context: CanvasRenderingContext2D, viewpoint: Viewpoint, weather: Weather): number {
  const { camera, focal, height } = viewpoint;
  const horizon = height / 2 + focal * Math.tan(Math.asin(camera.getWorldDirection(new Vector3()).y));
  fillSky(context, horizon - focal * 0.8, horizon, [
    [0, "#070c22"],
    [0.5, "#121f47"],
    [0.85, "#243664"],
    [1, `rgb(${HAZE.join(" ")})`],
  ]);
  const moon = viewpoint.project(...MOON.clone().add(camera.position).toArray());
  if (moon) {
    const clear = Math.min(1, weather.visibility / 30) ** 2;
    for (const [radius, colour, strength] of [
      [0.6, "130 160 230", 0.3],
      [0.13, "205 222 255", 0.5 * clear],
      [0.04, "245 249 255", 2.4 * clear],
    ] as const)
      glow(context, [moon.x, moon.y], [radius * focal, radius * focal], colour, strength);
  }
  return horizon;
}

/** In metres from its foot, with y down. */
function drawLamp(context: CanvasRenderingContext2D, { lit }: Weather, clear: number): void {
  const shape = (colour: string, outline: string): void => {
    context.fillStyle = colour;
    context.fill(new Path2D(outline));
  };
  const iron = `rgb(${HAZE.map((haze, channel) => haze + ([8, 11, 24][channel] - haze) * clear).join(" ")})`;
  shape(iron, "M-.11 0v-.12l.04-.06v-.6l.03-.08L-.025-3.4l-.075-.1h.2l-.075.1L.04-.86l.03.08v.6l.04.06V0z");
  context.translate(0, -LAMP.y);
  if (lit) {
    context.globalCompositeOperation = "lighter";
    glow(context, [0, 0.7], [3.6, 3.9], LAMPLIGHT, 0.34 * Math.sqrt(clear));
    context.globalCompositeOperation = "source-over";
  }
  shape(lit ? "#fff2cf" : "#2a3b68", "M-.1.2l-.07-.38h.34l-.07.38z");
  shape(iron, "M-.23-.17l.19-.17.04-.14.04.14.19.17zM-.008-.18h.016v.38h-.016z");
  shape("#93a6d2", "M-.24-.19q.1-.2.24-.2t.24.2q-.24-.09-.48 0z");
  if (!lit) return;
  context.globalCompositeOperation = "lighter";
  glow(context, [0, 0], [1, 1], LAMPLIGHT, 0.75 * Math.sqrt(clear));
}

function drawTree(context: CanvasRenderingContext2D, kind: number, height: number, clear: number): void {
  const { clear: near, hazy } = fir(kind);
  glow(context, [0, 0], [height * 0.36, height * 0.05], "8 14 36", 0.8 * clear);
  context.drawImage(near, -height / 4, -height, height / 2, height);
  context.globalAlpha *= 1 - clear;
  context.drawImage(hazy, -height / 4, -height, height / 2, height);
}

export function drawWood(context: CanvasRenderingContext2D, viewpoint: Viewpoint, weather: Weather): void {
  const eye = viewpoint.camera.position;
  const standing: { distance: number; draw: () => void }[] = [];
  /** Stands a flat picture on the ground, facing the camera. */
  const stand = (x: number, z: number, height: number, draw: (clear: number) => void): void => {
    const distance = Math.hypot(x - eye.x, z - eye.z);
    const [foot, top] = [viewpoint.project(x, 0, z), viewpoint.project(x, height, z)];
    // Things come out of the haze, and melt away before the camera walks into them.
    const opacity = Math.min(1, (FARTHEST - distance) / 25, distance / 1.5 - 1);
    if (!foot || !top || opacity <= 0) return;
    const scale = (foot.scale + top.scale) / 2;
    const beyond = Math.abs(foot.x - viewpoint.width / 2) - viewpoint.width / 2;
    if (beyond > scale * Math.max(height / 2, 4) || scale > viewpoint.focal) return;
    standing.push({
      distance,
      draw() {
        context.save();
        context.globalAlpha = opacity;
        context.transform(scale, 0, (foot.x - top.x) / height, (foot.y - top.y) / height, foot.x, foot.y);
        draw(Math.exp(-distance / weather.visibility));
        context.restore();
      },
    });
  };
  /** The whole numbers whose multiples of `spacing` are within sight of `from`. */
  const around = (from: number, spacing: number): number[] =>
    Array.from(
      { length: (2 * FARTHEST) / spacing + 2 },
      (_, index) => Math.floor((from - FARTHEST) / spacing) + index,
    );

  for (const column of around(eye.x, PLOT)) {
    for (const row of around(eye.z, PLOT)) {
      const chance = (draw: number): number => scatter(column * 7.31 + row * 0.917 + draw * 101.3);
      const [x, z, height] = [(column + chance(0)) * PLOT, (row + chance(1)) * PLOT, 4.5 + 6 * chance(2)];
      if (chance(3) < 0.62 && Math.abs(fromNearest(x, PATH.spacing)) > PATH.halfWidth)
        stand(x, z, height, (clear) => drawTree(context, Math.floor(chance(4) * FIR_KINDS), height, clear));
    }
  }
  for (const column of around(eye.x, PATH.spacing)) {
    for (const row of around(eye.z, LAMP.spacing))
      stand(column * PATH.spacing + LAMP.x, row * LAMP.spacing + LAMP.z, LAMP.y, (clear) =>
        drawLamp(context, weather, clear),
      );
  }
  for (const { draw } of standing.sort((a, b) => b.distance - a.distance)) draw();
}
