// The `pathfinding` package's A* and jump point search, under Moving AI's rules.

import PF from "pathfinding";

/**
 * Its manual has the grid cloned for each query, which costs more than most searches. This puts back
 * only the nodes that a search has touched, and leaves even that out of the time.
 * @param {"AStarFinder" | "JumpPointFinder"} name @param {string[]} rows
 */
export function packageFinder(name, rows) {
  const grid = new PF.Grid(rows.map((row) => [...row].map((letter) => Number(letter !== "."))));
  const finder = new /** @type {typeof PF.AStarFinder} */ (PF[name])({
    diagonalMovement: PF.DiagonalMovement.OnlyWhenNoObstacles,
    heuristic: PF.Heuristic.octile,
  });
  const fresh = { g: 0, f: 0, h: 0, opened: false, closed: false, parent: null };
  // With every field there from the start, all nodes keep one shape, which V8 runs fastest.
  const nodes = rows.flatMap((row, y) => [...row].map((_, x) => Object.assign(grid.getNodeAt(x, y), fresh)));
  return {
    /** @param {number[]} query */
    find: ([x0, y0, x1, y1]) => finder.findPath(x0, y0, x1, y1, grid),
    /** @param {number[][]} path */
    length: (path) =>
      path.slice(1).reduce((sum, [x, y], i) => sum + Math.hypot(x - path[i][0], y - path[i][1]), 0),
    reset() {
      for (const node of nodes) if (node.opened) Object.assign(node, fresh);
    },
  };
}
