// The ground in perspective, whitening where flakes have landed. It is soft, so it is painted coarsely.

import { Vector3 } from "three";
import { views } from "../../../core/engine";
import type { Frame } from "../../../render/look";
import { scatter } from "../../../render/paint";
import type { Viewpoint } from "../../../render/viewpoint";
import { setting } from "../read";
import { fromNearest, HAZE, LAMP, PATH, type Weather } from "./park";

/** The most pixels that are painted across the picture. */
const COLUMNS = 360;
const NOISE_SIDE = 64;
const NOISE = Float32Array.from({ length: NOISE_SIDE ** 2 }, (_, index) => scatter(index * 0.37));
/** The landings that take a patch most of the way to white. */
const LANDINGS_TO_COVER = 14;

/** `**` is a slow library call, and this runs several times for each pixel. */
const square = (number: number): number => number * number;

/** Smooth interpolation in a square table that repeats. Its side is a power of two. */
function lookUp(table: ArrayLike<number>, side: number, x: number, y: number): number {
  const left = Math.floor(x);
  const top = Math.floor(y);
  const u = square(x - left) * (3 - 2 * (x - left));
  const v = square(y - top) * (3 - 2 * (y - top));
  const last = side - 1;
  const near = (top & last) * side;
  const far = ((top + 1) & last) * side;
  const first = table[near + (left & last)] * (1 - u) + table[near + ((left + 1) & last)] * u;
  return first + (table[far + (left & last)] * (1 - u) + table[far + ((left + 1) & last)] * u - first) * v;
}

export class Ground {
  private readonly canvas = document.createElement("canvas");
  /** Whether more snow would still show. */
  whitening = true;

  constructor(private readonly viewpoint: Viewpoint) {}

  draw(context: CanvasRenderingContext2D, frame: Frame, horizon: number, { lit, visibility }: Weather): void {
    const { camera, width, height, focal } = this.viewpoint;
    const [top, pixel] = [Math.max(horizon, 0), Math.max(1.5, width / COLUMNS)];
    const [columns, rows] = [Math.ceil(width / pixel), Math.ceil((height - top) / pixel)];
    if (rows < 1) return;

    const [patches] = frame.description.stage.cells as [number, number];
    const patchesAMetre = patches / setting(frame.session, "box_size");
    // Nothing may build up in a loop, so there the snow has already gathered.
    const old = frame.session.get("looping") === "on" ? 3 : 0;
    const depths = Float32Array.from(
      views(frame.session.core, ["ground"]).ground,
      (count) => 1 - Math.exp(-old - count / LANDINGS_TO_COVER),
    );
    const usual = depths.reduce((sum, depth) => sum + depth) / depths.length;
    this.whitening = old === 0 && usual < 0.995;

    const image = new ImageData(columns, rows);
    const { data } = image;
    const [right, up, back] = [0, 1, 2].map((axis) =>
      new Vector3().setFromMatrixColumn(camera.matrixWorld, axis),
    );
    for (let row = 0; row < rows; row++) {
      // The camera never rolls, so a row of pixels is a straight line on the ground, all at one depth.
      const ray = up
        .clone()
        .multiplyScalar((height / 2 - top - (row + 0.5) * pixel) / focal)
        .sub(back);
      const depth = camera.position.y / Math.max(-ray.y, 1e-4);
      const middle = ray.multiplyScalar(depth).add(camera.position);
      const clear = Math.exp(-depth / visibility);
      // Detail that is finer than a row would shimmer.
      const rowDepth = (depth * depth * pixel) / (focal * camera.position.y);
      const [fine, coarse] = [0.12, 1.2].map((size) => 1 / (1 + (rowDepth / size) ** 2));
      for (let column = 0, at = row * columns * 4; column < columns; column++, at += 4) {
        const across = (((column + 0.5) * pixel - width / 2) / focal) * depth;
        const x = middle.x + right.x * across;
        const z = middle.z + right.z * across;
        const drift = (lookUp(NOISE, NOISE_SIDE, x * 0.55 + z * 0.2, z * 0.5 - x * 0.2) - 0.5) * coarse;
        const tuft = (lookUp(NOISE, NOISE_SIDE, x * 7 - z * 3, z * 5 + x * 3) - 0.5) * fine;
        const gathered =
          usual + (lookUp(depths, patches, x * patchesAMetre - 0.5, z * patchesAMetre - 0.5) - usual) * fine;
        const offPath = square(fromNearest(x + drift * 0.5, PATH.spacing) / 1.35);
        const onPath = 1 / (1 + offPath * offPath * offPath);
        const bare = Math.min(
          1,
          Math.max(0, (0.2 + 0.46 * onPath + tuft * (0.2 + 0.35 * onPath) + drift * 0.12) * (1 - gathered)),
        );
        const white = (1 - bare) * (1 + drift * 0.16 + tuft * 0.05);
        const away =
          square(fromNearest(x - LAMP.x, PATH.spacing)) + square(fromNearest(z - LAMP.z, LAMP.spacing));
        const lamp = lit ? 1 / square(1 + away / 11) : 0;
        data[at] = HAZE[0] + (8 + (88 + 165 * lamp) * white - HAZE[0]) * clear;
        data[at + 1] = HAZE[1] + (12 + (110 + 104 * lamp) * white - HAZE[1]) * clear;
        data[at + 2] = HAZE[2] + (34 + (146 - 4 * lamp) * white - HAZE[2]) * clear;
        data[at + 3] = 255;
      }
    }
    Object.assign(this.canvas, { width: columns, height: rows });
    this.canvas.getContext("2d")?.putImageData(image, 0, 0);
    context.drawImage(this.canvas, 0, top, columns * pixel, rows * pixel);
  }
}
