// Reynolds's rules on an object for each bird, as a student would write them.

import { copies } from "../harness.js";

/** @typedef {{ x: number, y: number, vx: number, vy: number }} Bird */

/** The birds of the core's classic flock in a square. @param {import("../harness.js").Playground} core */
export function birdsOf(core) {
  const [x, y, vx, vy] = copies(core, ["x", "y", "vx", "vy"]);
  return Array.from(x, (_, i) => ({ x: x[i], y: y[i], vx: vx[i], vy: vy[i] }));
}

/**
 * Gives a function that changes a bird's velocity by those it sees among `others`, and counts them.
 * @param {import("../harness.js").Playground} core
 * @param {number} unit The length of one of the birds' units of position.
 */
export function reynolds(core, unit) {
  const get = (/** @type {string} */ name) => Number(core.get(name));
  const [side, speed, noise] = ["width", "speed", "noise"].map(get);
  const [near, middle, far] = ["separation_radius", "alignment_radius", "cohesion_radius"].map(get);
  const [cos, gain] = [Math.cos((get("vision_angle") * Math.PI) / 360), (get("responsiveness") / 60) * speed];
  const shortest = (/** @type {number} */ way) =>
    way > side / 2 ? way - side : way < -side / 2 ? way + side : way;
  return (/** @type {Bird} */ me, /** @type {Bird[]} */ others) => {
    let [apartX, apartY, alongX, alongY, aligning, towardX, towardY, seen] = [0, 0, 0, 0, 0, 0, 0, 0];
    for (const other of others) {
      const dx = shortest((other.x - me.x) * unit);
      const dy = shortest((other.y - me.y) * unit);
      if (other === me || dx * dx + dy * dy > far * far) continue;
      const distance = Math.sqrt(dx * dx + dy * dy);
      if (dx * me.vx + dy * me.vy < cos * distance * speed) continue;
      towardX += dx;
      towardY += dy;
      seen++;
      if (distance > middle) continue;
      alongX += other.vx;
      alongY += other.vy;
      aligning++;
      if (distance > near) continue;
      apartX -= dx;
      apartY -= dy;
    }
    const [along, toward] = [Math.max(aligning, 1) * speed, Math.max(seen, 1) * far];
    const angle = 2 * Math.PI * Math.random();
    const vx =
      me.vx + gain * ((apartX / near + alongX / along + towardX / toward) / 3 + noise * Math.cos(angle));
    const vy =
      me.vy + gain * ((apartY / near + alongY / along + towardY / toward) / 3 + noise * Math.sin(angle));
    const scale = speed / Math.sqrt(vx * vx + vy * vy);
    me.vx = vx * scale;
    me.vy = vy * scale;
    return seen;
  };
}

/** Each bird looks at every other. @param {import("../harness.js").Playground} core */
export function allPairsFlock(core) {
  const [birds, steer, side] = [birdsOf(core), reynolds(core, 1), Number(core.get("width"))];
  const flock = {
    neighbours: 0,
    step() {
      flock.neighbours = birds.reduce((seen, bird) => seen + steer(bird, birds), 0) / birds.length;
      for (const bird of birds) {
        bird.x = (bird.x + bird.vx / 60 + side) % side;
        bird.y = (bird.y + bird.vy / 60 + side) % side;
      }
    },
  };
  return flock;
}
