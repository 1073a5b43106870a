// The dusk sky and the lake behind the birds.

import { Vector3 } from "three";
import { fillBelow, fillSky, glow, scatter } from "../../render/paint";
import type { Space } from "./space";

const HILLS = [
  { colour: "#d29a98", height: 0.034, waves: [5, 13, 31] },
  { colour: "#a2748c", height: 0.018, waves: [7, 17, 43] },
  { colour: "#66517a", height: 0.005, waves: [9, 23, 53] },
];
const SUN_BEARING = 0.3;

/** Where scenery that is infinitely far off shows. It moves only as the camera turns. */
interface Horizon {
  /** Pixels in a radian. */
  radian: number;
  horizon: number;
  /** The pixel across the picture at which a bearing lies. */
  column(angle: number): number;
  /** The height at a pixel, about -1 to 1, of a skyline that has so many waves all the way round. */
  relief(x: number, waves: number[], layer: number): number;
}

export function horizonOf({ viewpoint, isSolid }: Space): Horizon {
  const { width, height, camera } = viewpoint;
  const ahead = camera.getWorldDirection(new Vector3());
  const radian = isSolid ? viewpoint.focal : height;
  const bearing = Math.atan2(ahead.x, -ahead.z);
  const horizon = isSolid ? height / 2 + radian * Math.tan(Math.asin(ahead.y) * 0.98) : height * 0.94;
  const column = (angle: number): number =>
    width / 2 + Math.atan2(Math.sin(angle - bearing), Math.cos(angle - bearing)) * radian;
  const relief = (x: number, waves: number[], layer: number): number => {
    const angle = bearing + (x - width / 2) / radian;
    return waves.reduce((sum, count, i) => sum + Math.sin(angle * count + layer * 2 + i) / 2.4 ** i, 0);
  };
  return { radian, horizon, column, relief };
}

/** How the water mirrors what is above the shore line. It is foreshortened, so that a high flock shows in it. */
export function mirrorOf(space: Space): { shore: number; squash: number; strength: number } {
  const { height } = space.viewpoint;
  const { radian, horizon } = horizonOf(space);
  const shore = horizon + radian * 0.014;
  // Seen from above, water mirrors little.
  const strength = Math.min(Math.max((4 * shore) / height - 1.5, 0), 1);
  return { shore, squash: Math.max(0.48, height / Math.max(shore, 1) - 1), strength };
}

/** Streaks of light and shade, which are finer and closer towards the far shore. */
function drawRipples(context: CanvasRenderingContext2D, space: Space, shore: number): void {
  const { radian, column } = horizonOf(space);
  const { width } = space.viewpoint;
  const [first, sun] = [column(0), column(SUN_BEARING)];
  for (let ripple = 0; ripple < 260; ripple++) {
    const near = scatter(ripple + 600) ** 1.7;
    const length = radian * (0.015 + 0.09 * near) * (0.4 + scatter(ripple + 900));
    const isGlint = ripple % 4 === 0;
    const round = width + 2 * length;
    const x = isGlint
      ? sun + (scatter(ripple) - 0.5) * radian * (0.04 + 0.14 * near)
      : ((((first + scatter(ripple) * round) % round) + round) % round) - length;
    context.fillStyle = isGlint
      ? "rgb(255 246 214 / 0.3)"
      : ripple % 2
        ? "rgb(255 226 205 / 0.13)"
        : "rgb(84 72 140 / 0.07)";
    context.beginPath();
    context.ellipse(
      x,
      shore + 3 + radian * 0.22 * near,
      length / (isGlint ? 4 : 1),
      0.4 + 1.1 * near,
      0,
      0,
      2 * Math.PI,
    );
    context.fill();
  }
}

export function drawSky(context: CanvasRenderingContext2D, space: Space): void {
  const { width, height } = space.viewpoint;
  const { radian, horizon, column, relief } = horizonOf(space);
  fillSky(context, horizon - Math.min(radian, 1.05 * height) * 0.9, horizon, [
    [0, "#7482c0"],
    [0.3, "#9b9ace"],
    [0.58, "#d0acc8"],
    [0.82, "#f6c1ad"],
    [1, "#ffd9a3"],
  ]);
  const sun = [column(SUN_BEARING), horizon - radian * 0.04];
  glow(context, sun, [radian * 0.9, radian * 0.45], "255 226 170", 0.75);
  glow(context, sun, [radian * 0.1, radian * 0.1], "255 250 226", 1);
  for (let cloud = 0; cloud < 90; cloud++) {
    const rise = 0.07 + 0.5 * scatter(cloud + 200) ** 2;
    const length = radian * (0.2 + 0.3 * scatter(cloud + 400));
    const place = [column(scatter(cloud) * 2 * Math.PI), horizon - radian * rise];
    if (Math.abs(place[0] - width / 2) > width / 2 + length) continue;
    glow(
      context,
      place,
      [length, length * (0.04 + rise * 0.3)],
      cloud % 3 ? "255 222 208" : "165 135 180",
      0.34,
    );
  }
  HILLS.forEach(({ colour, height, waves }, layer) => {
    fillBelow(context, colour, (x) => horizon + radian * (0.008 * relief(x, waves, layer) - height));
  });

  // Water keeps the picture light when the camera looks down, where birds would vanish against land.
  const { shore, squash, strength } = mirrorOf(space);
  context.save();
  context.beginPath();
  context.rect(0, shore, width, Math.max(height - shore, 0));
  context.clip();
  fillSky(context, shore, shore + radian * 0.7, [
    [0, "#a98496"],
    [0.035, "#e8b7a4"],
    [0.25, "#bfa0bf"],
    [1, "#8489c0"],
  ]);
  if (strength > 0 && shore < height) {
    context.save();
    context.globalAlpha = 0.6 * strength;
    context.transform(1, 0, 0, -squash, 0, shore * (1 + squash));
    context.drawImage(context.canvas, 0, 0, width, height);
    context.restore();
    drawRipples(context, space, shore);
  }
  glow(context, [sun[0], shore + radian * 0.03], [radian * 0.07, radian * 0.3], "255 236 196", 0.8);
  context.restore();
}
