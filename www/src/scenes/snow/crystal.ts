// Six-armed crystals, drawn once side by side in a texture atlas.

import { CanvasTexture } from "three";
import { scatter } from "../../render/paint";

export const KINDS = 4;
export const SIDE = 256;

/** Branches on each arm, how far they reach, the width of the lines, and the radius of the plate. */
const HABITS = [
  { branches: 5, reach: 0.4, width: 0.05, plate: 0.13 },
  { branches: 2, reach: 0.36, width: 0.1, plate: 0.3 },
  { branches: 3, reach: 0.48, width: 0.07, plate: 0.1 },
  { branches: 3, reach: 0.24, width: 0.085, plate: 0.46 },
];

function drawCrystal(context: CanvasRenderingContext2D, kind: number): void {
  const { branches, reach, width, plate } = HABITS[kind];
  const [cos, sin] = [0.5, Math.sqrt(0.75)];
  const [arms, twigs, face] = [new Path2D(), new Path2D(), new Path2D()];
  const fork = (path: Path2D, x: number, y: number, length: number, turn: number): void => {
    path.moveTo(x, y);
    path.lineTo(x + length * Math.cos(turn), y + length * Math.sin(turn));
  };
  fork(arms, 0, 0, 0.9, 0);
  for (let branch = 0; branch < branches; branch++) {
    const along = plate + 0.1 + ((0.68 - plate) * branch) / (branches - 1);
    const length = Math.min(along * 0.72, reach * (1.25 - along) * (0.9 + 0.5 * scatter(kind * 9 + branch)));
    for (const side of [-1, 1]) {
      fork(arms, along, 0, length, (side * Math.PI) / 3);
      if (length > 0.2)
        fork(twigs, along + length * cos * 0.55, side * length * sin * 0.55, length * 0.36, 0);
    }
  }
  face.moveTo(0, 0);
  face.lineTo(plate, 0);
  face.lineTo(plate * cos, plate * sin);
  fork(twigs, plate, 0, plate, (2 * Math.PI) / 3);

  Object.assign(context, { strokeStyle: "#fff", fillStyle: "#fff7", lineCap: "round" });
  for (let arm = 0; arm < 6; arm++) {
    context.fill(face);
    context.lineWidth = width;
    context.stroke(arms);
    context.lineWidth = width * 0.7;
    context.stroke(twigs);
    context.rotate(Math.PI / 3);
  }
}

let atlas: HTMLCanvasElement | undefined;

function crystalAtlas(): HTMLCanvasElement {
  if (atlas) return atlas;
  atlas = Object.assign(document.createElement("canvas"), { width: SIDE * KINDS, height: SIDE });
  const context = atlas.getContext("2d") as CanvasRenderingContext2D;
  for (let kind = 0; kind < KINDS; kind++) {
    context.setTransform(SIDE / 2, 0, 0, SIDE / 2, SIDE * (kind + 0.5), SIDE / 2);
    drawCrystal(context, kind);
  }
  return atlas;
}

export function crystalTexture(): CanvasTexture {
  return new CanvasTexture(crystalAtlas());
}

/** Draws a crystal at a place on the screen, with the ends of two radii at right angles given from there. */
export function stampCrystal(
  context: CanvasRenderingContext2D,
  kind: number,
  { x, y }: { x: number; y: number },
  radii: [number, number, number, number],
): void {
  context.save();
  context.transform(...radii, x, y);
  context.drawImage(crystalAtlas(), kind * SIDE, 0, SIDE, SIDE, -1, -1, 2, 2);
  context.restore();
}
