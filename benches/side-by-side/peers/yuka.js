// The same birds as yuka vehicles, with its three flocking behaviours and its cell index.

import {
  AlignmentBehavior,
  CellSpacePartitioning,
  CohesionBehavior,
  EntityManager,
  SeparationBehavior,
  Vehicle,
} from "yuka";
import { copies } from "../harness.js";

/** @param {import("../../../www/pkg/flurry.js").Playground} core @param {number} cells Along each side. */
export function yukaFlock(core, cells) {
  const [side, radius, speed] = ["width", "cohesion_radius", "speed"].map((name) => Number(core.get(name)));
  const [x, y, vx, vy] = copies(core, ["x", "y", "vx", "vy"]);
  const manager = new EntityManager();
  manager.spatialIndex = new CellSpacePartitioning(side, 1, side, cells, 1, cells);
  const behaviours = [new SeparationBehavior(), new AlignmentBehavior(), new CohesionBehavior()];
  const vehicles = Array.from(x, (_, i) => {
    const vehicle = Object.assign(new Vehicle(), {
      maxSpeed: speed,
      updateNeighborhood: true,
      neighborhoodRadius: radius,
    });
    vehicle.position.set(x[i] - side / 2, 0, y[i] - side / 2);
    vehicle.velocity.set(vx[i], 0, vy[i]);
    for (const behaviour of behaviours) vehicle.steering.add(behaviour);
    manager.add(vehicle);
    return vehicle;
  });
  return {
    neighbours: () => vehicles.reduce((sum, vehicle) => sum + vehicle.neighbors.length, 0) / vehicles.length,
    step() {
      manager.update(1 / 60);
      for (const { position } of vehicles) {
        position.x -= side * Math.round(position.x / side);
        position.z -= side * Math.round(position.z / side);
      }
    },
  };
}
