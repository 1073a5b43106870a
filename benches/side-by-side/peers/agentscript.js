// The same birds as AgentScript turtles, which find their neighbours through the patches.

import { birdsOf, reynolds } from "./boids.js";

// As it loads, it works out its colour maps on a canvas. Node.js has none, and nothing here is drawn.
const context = new Proxy(
  {},
  {
    get: () => () =>
      new Proxy({}, { get: (_, name) => (name === "data" ? new Uint8ClampedArray(4096) : () => {}) }),
  },
);
Object.assign(globalThis, {
  OffscreenCanvas: class {
    getContext = () => context;
  },
});
const { Model } = await import("agentscript/dist/agentscript.js");

/** @typedef {import("./boids.js").Bird & { setxy: (x: number, y: number) => void }} Turtle */

/** Its search does not cross the world's edges, so it sees a few less.
 * @param {import("../harness.js").Playground} core @param {number} patches Along each side. */
export function agentScriptFlock(core, patches) {
  const unit = Number(core.get("width")) / patches;
  const [radius, steer] = [Number(core.get("cohesion_radius")) / unit, reynolds(core, unit)];
  const { turtles } = new Model({ minX: 0, maxX: patches - 1, minY: 0, maxY: patches - 1, minZ: 0, maxZ: 0 });
  for (const { x, y, vx, vy } of birdsOf(core)) {
    Object.assign(turtles.createOne(), { vx, vy }).setxy(x / unit - 0.5, y / unit - 0.5);
  }
  const flock = {
    neighbours: 0,
    step() {
      let seen = 0;
      turtles.ask((/** @type {Turtle} */ turtle) => {
        // Its own `inRadius` takes only a whole number of patches.
        const near = turtles.inPatchRectXY(Math.round(turtle.x), Math.round(turtle.y), Math.ceil(radius));
        seen += steer(turtle, near.inRadius(turtle, radius));
      });
      turtles.ask((/** @type {Turtle} */ turtle) => {
        turtle.setxy(turtle.x + turtle.vx / 60 / unit, turtle.y + turtle.vy / 60 / unit);
      });
      flock.neighbours = seen / turtles.length;
    },
  };
  return flock;
}
