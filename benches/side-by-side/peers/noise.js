// The core's counter-based noise, so that a peer draws the same numbers and can be checked against it.

/** @param {bigint} seed */
function mix(seed) {
  let bits = BigInt.asUintN(64, seed + 0x9e3779b97f4a7c15n);
  bits = BigInt.asUintN(64, (bits ^ (bits >> 30n)) * 0xbf58476d1ce4e5b9n);
  bits = BigInt.asUintN(64, (bits ^ (bits >> 27n)) * 0x94d049bb133111ebn);
  return bits ^ (bits >> 31n);
}

/** @param {number} seed @param {number} step @param {number} channel */
export function noiseKeys(seed, step, channel) {
  const key = mix(mix(mix(BigInt(seed)) ^ BigInt(step)) ^ BigInt(channel));
  return Int32Array.of(Number(BigInt.asIntN(32, key)), Number(BigInt.asIntN(32, key >> 32n)));
}

/** @param {number} id @param {number} first @param {number} second */
export function noiseBits(id, first, second) {
  let bits = id ^ first;
  bits = (Math.imul(bits ^ (bits >>> 16), 0x7feb352d) + second) | 0;
  bits = Math.imul(bits ^ (bits >>> 15), 0x846ca68b);
  return bits ^ (bits >>> 16);
}

/** Mean 0 and variance 1. @param {number} bits */
export function bell(bits) {
  const pairs = (bits & 0x00ff00ff) + ((bits >>> 8) & 0x00ff00ff);
  return ((pairs & 0xffff) + (pairs >>> 16) - 510) * (1 / 147.80054);
}

/** Cosine and sine, in turn, of 4,096 evenly spread angles. A table beats Math.cos here. */
export const CIRCLE = Float32Array.from({ length: 8192 }, (_, index) => {
  const angle = (((index >> 1) + 0.5) / 2048 - 1) * Math.PI;
  return index % 2 ? Math.sin(angle) : Math.cos(angle);
});
