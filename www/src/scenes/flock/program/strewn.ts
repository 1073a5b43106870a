// Scenery that lies on a flat world's ground, and so moves with the view.

import { scatter } from "../../../render/paint";
import type { Space } from "../space";

/** A camera that is farther off than this many cells would only see them as a blur. */
const MOST_CELLS = 3000;

/**
 * Calls `draw` with a pixel in each cell of a grid that is in sight, the pixels in a cell, and a source of that cell's
 * own chances. The world's shorter side is `cells` long. `layer` gives each use other places.
 */
export function strew(
  { viewpoint, size }: Space,
  cells: number,
  layer: number,
  draw: (x: number, y: number, cell: number, chance: (which: number) => number) => void,
): void {
  const origin = viewpoint.project(0, 0, 0);
  if (!origin) return;
  const cell = (origin.scale * Math.min(size.x, size.y)) / cells;
  const [columns, rows] = [viewpoint.width, viewpoint.height].map((side) => Math.ceil(side / cell) + 3);
  if (!(columns * rows < MOST_CELLS)) return;
  const [left, top] = [origin.x, origin.y].map((offset) => Math.floor(-offset / cell) - 1);
  for (let row = top; row < top + rows; row++) {
    for (let column = left; column < left + columns; column++) {
      const chance = (which: number): number =>
        scatter(column * 7.31 + row * 131.7 + layer * 17.9 + which * 3.77);
      draw(origin.x + (column + chance(0)) * cell, origin.y + (row + chance(1)) * cell, cell, chance);
    }
  }
}
