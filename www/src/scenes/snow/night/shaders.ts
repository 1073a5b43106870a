// A flake as a camera sees it: a crystal when near and sharp, a disc out of focus, a streak when fast.

import { KINDS, SIDE } from "../crystal";
import { SEEN } from "./viewVolume";

export const VERTEX = /* glsl */ `
  attribute float x, y, z, vx, vy, vz, nx, ny, nz, size, ax, shown;
  uniform float lag, focal, radius, side, focus, exposure, lit, allShown, pixelRatio;
  uniform vec3 middle, box, lamp, lampSpacing;
  // place: from the middle of the streak, in its radii. streak: its half length, and how soft its edge is.
  varying vec2 place, streak, onPlate;
  // crystal: how much of one shows, which kind it is, and the level of the atlas that blurs it enough.
  varying vec3 crystal;
  varying vec4 colour;

  void main() {
    vec3 velocity = vec3(vx, vy, vz);
    vec3 within = mod(vec3(x, y, z) - velocity * lag - middle + box / 2.0, box) - box / 2.0;
    vec3 world = middle + within;
    vec4 seen = viewMatrix * vec4(world, 1.0);
    float depth = -seen.z;
    vec3 edge = abs(within) / side;
    float opacity = max(shown, allShown) * (1.0 - smoothstep(${SEEN}, 0.5, max(edge.x, max(edge.y, edge.z))))
      * smoothstep(0.0, 0.04, world.y) * smoothstep(0.15, 0.45, depth);
    if (opacity <= 0.0) {
      gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
      return;
    }

    // From here on, lengths are in pixels.
    float scale = focal / depth;
    float real = radius * min(size, 2.6) * scale;
    float defocus = focal * (1.0 / depth - 1.0 / focus);
    float blur = defocus > 0.0 ? 0.012 * defocus : -0.0011 * defocus;
    float drawn = max(length(vec2(real, blur)), 1.1);
    vec3 moving = mat3(viewMatrix) * velocity;
    vec2 sweep = (moving.xy + seen.xy * moving.z / depth) * scale * exposure / 2.0;
    // The eye follows a slow flake, so only what it moves beyond its own size is smeared.
    float smear = min(max(length(sweep) - 0.7 * drawn, 0.0), 160.0);
    vec2 along = normalize(sweep + vec2(1e-6, 0.0));
    vec2 corner = position.xy * vec2(drawn + smear, drawn);
    vec2 offset = along * corner.x + vec2(-along.y, along.x) * corner.y;
    place = corner / drawn;
    streak = vec2(smear / drawn, smoothstep(6.0, 18.0, blur));

    float own = fract(ax * 91.7);
    vec3 normal = mat3(viewMatrix) * vec3(nx, ny, nz);
    vec3 toEye = normalize(-seen.xyz);
    float facing = abs(dot(normal, toEye));
    vec2 tilt = normalize(normal.xy - toEye.xy * dot(normal, toEye) + vec2(1e-6, 0.0));
    vec2 unsquashed = (offset + tilt * dot(offset, tilt) * (1.0 / (0.3 + 0.7 * facing) - 1.0)) / drawn;
    // A whole number of turns in the height of the box, so that wrapping does not show.
    float twirl = 6.2832 * (own * 7.0 + (y - vy * lag) / box.y * floor((own - 0.5) * 0.4 * box.y + 0.5));
    onPlate = mat2(cos(twirl), sin(twirl), -sin(twirl), cos(twirl)) * unsquashed;
    float sharp = smoothstep(3.0, 6.0, real) * (1.0 - smoothstep(0.3, 0.8, (blur + smear) / real));
    crystal = vec3(sharp, floor(fract(own * 13.0) * ${KINDS}.0), log2(${SIDE}.0 / 2.0 / drawn * (0.7 / pixelRatio + 0.55 * blur)));

    vec3 fromLamp = world - lamp;
    fromLamp.xz -= lampSpacing.xz * floor(fromLamp.xz / lampSpacing.xz + 0.5);
    float beam = 0.3 + smoothstep(-0.1, 0.7, -normalize(fromLamp).y);
    float warm = lit * min(1.0, 2.6 * beam / (1.0 + dot(fromLamp, fromLamp) * 0.55));
    float glint = pow(abs(dot(normal, normalize(toEye + vec3(-0.4, 0.7, 0.3)))), 60.0);
    float light = (0.3 + 0.7 * facing) * 0.5 + 0.5;
    light *= 0.95 * exp(-2.0 * depth / side) + 0.1 + 0.9 * warm * warm + 0.5 * glint;
    float spread = pow(real / drawn, 1.5) * pow(drawn / (drawn + smear), 0.55);
    colour = vec4(mix(vec3(0.84, 0.9, 1.0), vec3(1.0, 0.86, 0.62), smoothstep(0.1, 0.8, warm)), opacity * min(1.0, light * spread * 1.15));
    colour.a *= mix(1.0, 0.4, streak.y);
    gl_Position = projectionMatrix * (seen + vec4(offset / scale, 0.0, 0.0));
  }`;

export const FRAGMENT = /* glsl */ `
  uniform sampler2D atlas;
  varying vec2 place, streak, onPlate;
  varying vec3 crystal;
  varying vec4 colour;

  void main() {
    float past = max(abs(place.x) - streak.x, 0.0);
    float shape = 1.0 - smoothstep(mix(0.1, 0.62, streak.y), 1.0, length(vec2(past, place.y)));
    float toEnd = place.x / (1.0 + streak.x);
    shape *= 1.0 - 0.7 * toEnd * toEnd * min(streak.x, 1.0);
    if (crystal.x > 0.0) {
      vec2 inAtlas = vec2((onPlate.x * 0.5 + 0.5 + crystal.y) / ${KINDS}.0, onPlate.y * 0.5 + 0.5);
      float arms = textureLod(atlas, inAtlas, crystal.z).a * (1.0 - smoothstep(0.92, 1.0, length(onPlate)));
      shape = mix(shape, min(1.0, arms * 1.25 + shape * 0.08), crystal.x);
    }
    gl_FragColor = vec4(colour.rgb, colour.a * shape);
  }`;
