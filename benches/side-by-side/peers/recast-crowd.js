// recast-navigation's crowd, with Flurry's radius, step and neighbour range.

import * as recast from "recast-navigation";
import { generateSoloNavMesh } from "recast-navigation/generators";

const RADIUS = 0.18;
const NEIGHBOUR_RANGE = 2;
const TIME_STEP = 0.05;
/** Obstacle avoidance and separation. Turn anticipation and path optimisation are left off, to save it time. */
const UPDATE_FLAGS = 2 | 4;

/**
 * @param {number[][]} floors Rectangles, each as x0, z0, x1, z1.
 * @param {{ x: number, z: number, goal: number }[]} people Each makes for the x of their `goal`, straight ahead.
 */
export async function recastCrowd(floors, people) {
  await recast.init();
  const corners = floors.flatMap(([x0, z0, x1, z1]) => [x0, 0, z0, x0, 0, z1, x1, 0, z1, x1, 0, z0]);
  const triangles = floors.flatMap((_, index) => [0, 1, 2, 0, 2, 3].map((corner) => 4 * index + corner));
  const { navMesh } = generateSoloNavMesh(corners, triangles, {
    cs: RADIUS,
    walkableRadius: 1,
    maxEdgeLen: 0,
  });
  if (!navMesh) throw new Error("Recast made no mesh");
  const crowd = new recast.Crowd(navMesh, { maxAgents: people.length, maxAgentRadius: RADIUS });
  // The cheapest of the four qualities of avoidance in Recast's own demonstration.
  const avoidance = crowd.raw.getObstacleAvoidanceParams(0);
  Object.assign(avoidance, { velBias: 0.5, adaptiveDivs: 5, adaptiveRings: 2, adaptiveDepth: 1 });
  crowd.raw.setObstacleAvoidanceParams(0, avoidance);
  const settings = {
    radius: RADIUS,
    maxSpeed: 1.34,
    collisionQueryRange: NEIGHBOUR_RANGE,
    updateFlags: UPDATE_FLAGS,
  };
  const agents = people.map(({ x, z, goal }) => {
    const agent = crowd.addAgent({ x, y: 0, z }, settings);
    if (!agent.requestMoveTarget({ x: goal, y: 0, z })) throw new Error(`Recast has no way from ${x}, ${z}`);
    return agent;
  });
  return {
    // The raw call leaves out the wrapper's own loop over the agents.
    step: () => crowd.raw.update(TIME_STEP, /** @type {never} */ (null)),
    meanSpeed: () =>
      agents.map((agent) => agent.velocity()).reduce((sum, { x, z }) => sum + Math.hypot(x, z), 0) /
      agents.length,
  };
}
