// recast-navigation, with Flurry's body, step and slope.

import * as recast from "recast-navigation";
import { generateSoloNavMesh } from "recast-navigation/generators";

/** Recast's usual cell height, in metres. A finer one would slow it down. */
const CELL_HEIGHT = 0.2;

/**
 * @param {Float32Array} corners Nine numbers a triangle.
 * @param {(name: string) => number} setting
 */
export async function recastBakes(corners, setting) {
  await recast.init();
  const cs = setting("spacing");
  const config = {
    cs,
    ch: CELL_HEIGHT,
    walkableSlopeAngle: setting("slope"),
    walkableHeight: Math.round(setting("body_height") / CELL_HEIGHT),
    walkableClimb: Math.round(setting("step_height") / CELL_HEIGHT),
    walkableRadius: Math.ceil(setting("body_width") / 2 / cs),
  };
  const order = Array.from({ length: corners.length / 3 }, (_, index) => index);
  const [vertices, triangles, areas] = [
    new recast.VerticesArray(),
    new recast.TrianglesArray(),
    new recast.TriangleAreasArray(),
  ];
  vertices.copy(corners);
  triangles.copy(order);
  const count = order.length / 3;
  areas.resize(count);
  const [low, high] = [Math.min, Math.max].map(
    (pick) =>
      /** @type {[number, number, number]} */ (
        [0, 1, 2].map((axis) => corners.filter((_, i) => i % 3 === axis).reduce((a, b) => pick(a, b)))
      ),
  );
  const [width, depth] = [0, 2].map((axis) => Math.ceil((high[axis] - low[axis]) / cs));
  const context = new recast.RecastBuildContext(false);
  const { walkableHeight, walkableClimb } = config;
  return {
    /** All that its users call: from triangles to a mesh that can be searched. */
    navMesh() {
      const { navMesh } = generateSoloNavMesh(corners, order, config);
      if (!navMesh) throw new Error("Recast made no mesh");
      navMesh.destroy();
    },
    /** Only its first stages, up to the linked cells that are the like of Flurry's nodes. Gives their number. */
    cells() {
      const [field, compact] = [recast.allocHeightfield(), recast.allocCompactHeightfield()];
      recast.createHeightfield(context, field, width, depth, low, high, cs, CELL_HEIGHT);
      recast.markWalkableTriangles(
        context,
        config.walkableSlopeAngle,
        vertices,
        order.length,
        triangles,
        count,
        areas,
      );
      recast.rasterizeTriangles(
        context,
        vertices,
        order.length,
        triangles,
        areas,
        count,
        field,
        walkableClimb,
      );
      recast.filterLowHangingWalkableObstacles(context, walkableClimb, field);
      recast.filterLedgeSpans(context, walkableHeight, walkableClimb, field);
      recast.filterWalkableLowHeightSpans(context, walkableHeight, field);
      recast.buildCompactHeightfield(context, walkableHeight, walkableClimb, field, compact);
      recast.erodeWalkableArea(context, config.walkableRadius, compact);
      const spans = compact.spanCount();
      recast.freeHeightfield(field);
      recast.freeCompactHeightfield(compact);
      return spans;
    },
  };
}
