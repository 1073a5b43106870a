// The runs that several cases share.

export const SEED = 1;

/** What the page shows first. */
export const MURMURATION = `scene=flock&preset=murmuration&seed=${SEED}`;

/** The classic flock, in a world that gives each boid about 10 neighbours in view at the start.
 * @param {number} count @param {number} dimensions */
export function classic(count, dimensions, angle = 270) {
  const inView =
    dimensions === 2
      ? (Math.PI * 25 * angle) / 360
      : (2 / 3) * Math.PI * 125 * (1 - Math.cos((angle * Math.PI) / 360));
  const side = Math.round(((count * inView) / 10) ** (1 / dimensions));
  const world = `dimensions=${dimensions}d&width=${side}&height=${side}&depth=${side}`;
  return `scene=flock&preset=classic&seed=${SEED}&count=${count}&${world}&vision_angle=${angle}`;
}

/** @param {string} preset @param {number} count */
export function snow(preset, count) {
  return `scene=snow&preset=${preset}&seed=${SEED}&count=${count}`;
}

/** @param {number} count */
export function counterflow(count) {
  return `scene=crowd&preset=counterflow&seed=${SEED}&count=${count}`;
}
