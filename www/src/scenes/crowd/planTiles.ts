// The tiles on a plan: a bitmap from afar, and nodes with their links from near by.

import type { Frame } from "../../render/look";
import type { Viewpoint } from "../../render/viewpoint";
import { cellBitmap } from "./bitmap";
import { GRAPH, REGIONS } from "./palette";
import { cut } from "./space";
import type { Tiles } from "./tiles";

/** Links are drawn once a cell is this many pixels wide. */
const LEGIBLE = 7;
/** One of each opposite pair of links: its bit, and its step in x and z. */
const LINKS = [
  [1, 1, 0],
  [4, 0, 1],
  [16, 1, 1],
  [64, 1, -1],
];

export class PlanTiles {
  private made?: { key: string; bitmap: HTMLCanvasElement };

  constructor(private readonly viewpoint: Viewpoint) {}

  draw(context: CanvasRenderingContext2D, frame: Frame, tiles: Tiles | undefined): void {
    const { terrain } = frame.description;
    if (!tiles || !terrain) return;
    const { columns, rows, spacing } = terrain;
    const [low, high] = cut(frame.session);
    const { places, pixels } = tiles;
    const eachTile = (visit: (x: number, z: number, tile: number) => void): void => {
      for (let at = 0; at < places.length; at += 4) {
        if (places[at + 1] >= low && places[at + 1] <= high) visit(places[at], places[at + 2], at / 4);
      }
    };
    context.save();
    const scale = this.viewpoint.enterWorld(context);
    if (tiles.asGraph && spacing * scale >= LEGIBLE) {
      const [[left, top], [right, bottom]] = [
        this.viewpoint.pick([0, 0]),
        this.viewpoint.pick([this.viewpoint.width, this.viewpoint.height]),
      ];
      const [lines, dots, half] = [new Path2D(), new Path2D(), spacing * 0.13];
      eachTile((x, z, tile) => {
        if (x < left - spacing || x > right + spacing || z < top - spacing || z > bottom + spacing) return;
        dots.rect(x - half, z - half, 2 * half, 2 * half);
        for (const [bit, across, down] of LINKS) {
          if (!(places[4 * tile + 3] & bit)) continue;
          lines.moveTo(x, z);
          lines.lineTo(x + across * spacing, z + down * spacing);
        }
      });
      const colour = frame.theme === "dark" ? REGIONS[0] : GRAPH;
      Object.assign(context, { fillStyle: colour, strokeStyle: `${colour}80`, lineWidth: 0.8 / scale });
      context.stroke(lines);
      context.fill(dots);
    } else {
      const key = `${tiles.key} ${low} ${high}`;
      if (key !== this.made?.key) {
        const bitmap = cellBitmap(columns, rows, (paint) =>
          eachTile((x, z, tile) => pixels[tile] && paint(x / spacing, z / spacing, pixels[tile])),
        );
        this.made = { key, bitmap };
      }
      Object.assign(context, {
        imageSmoothingEnabled: spacing * scale < 3,
        globalAlpha: tiles.asGraph ? 0.35 : 1,
      });
      context.drawImage(this.made.bitmap, 0, 0, columns * spacing, rows * spacing);
    }
    context.restore();
  }
}
