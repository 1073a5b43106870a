// One species, straight from the buffer that the step wrote. `animal` and `silhouette` are the vertex shaders of
// animals.ts and silhouettes.ts, with the same names.

struct Herd {
  to_clip: mat4x4f,
  eye: vec3f, lag: f32,
  period: vec3f, time: f32,
  focus: vec3f, focal: f32,
  beat: vec3f, half_length: f32,
  own: vec3f, least_pixels: f32,
  haze: vec3f, distance: f32,
  // The fields that hold `me.colour`, `me.size` and `me.roll`, or 0.
  fields: vec3f, shadow: f32,
  first: f32, everyone: f32, corners: f32, species: f32,
  mirror: vec3f, edge_on: f32,
  pixel: vec2f, dimensions: f32,
  tones: array<vec4f, SHADOW>,
  palette: array<vec4f, SHADES + 1>,
}

@group(0) @binding(0) var<uniform> herd: Herd;
@group(0) @binding(1) var<storage> animals: array<vec4u>;
// Ahead, to the left, and the part's kind with its place in the order of painting.
@group(0) @binding(2) var<storage> corners: array<vec4f>;

struct Painted { @builtin(position) place: vec4f, @location(0) paint: vec4f }

fn word(slot: u32, field: u32) -> u32 {
  return animals[field / 4 * u32(herd.everyone) + slot][field % 4];
}

fn remembered(slot: u32, field: f32, usual: f32) -> f32 {
  return select(usual, bitcast<f32>(word(slot, u32(field))), field > 0);
}

fn vector_at(slot: u32, field: u32) -> vec3f {
  let third = select(0, word(slot, field + 2), herd.dimensions == 3);
  return bitcast<vec3f>(vec3u(word(slot, field), word(slot, field + 1), third));
}

struct Animal { point: vec4f, centre: vec3f, velocity: vec3f, colour: vec3f, size: f32, roll: f32, chance: f32 }

// One corner of one animal. As instances, shapes of so few corners would leave a card half idle.
fn animal_at(index: u32) -> Animal {
  let slot = u32(herd.first) + index / u32(herd.corners);
  let velocity = vector_at(slot, u32(herd.dimensions));
  let place = vector_at(slot, 0) - velocity * herd.lag;
  let colour = remembered(slot, herd.fields.x, -1);
  let shade = clamp(select(floor(colour) - 2 + SCALE, min(colour, 1) * (SCALE - 1), colour < 2), 0, SHADES - 1);
  return Animal(
    corners[index % u32(herd.corners)],
    place - herd.period * round((place - herd.focus) / max(herd.period, vec3f(1))),
    velocity,
    select(herd.own, mix(herd.palette[u32(shade)], herd.palette[u32(shade) + 1], fract(shade)).rgb, colour >= 0),
    clamp(remembered(slot, herd.fields.y, 1), 0, LARGEST_SIZE),
    remembered(slot, herd.fields.z, 0),
    f32((word(slot, 2 * u32(herd.dimensions)) * 2654435769u) >> 16) / 65536,
  );
}

@vertex
fn animal(@builtin(vertex_index) index: u32) -> Painted {
  let own = animal_at(index);
  let point = own.point;
  let centre = own.centre;
  let roll = own.roll;
  let chance = own.chance;
  let kind = u32(point.z) % KINDS;
  let solid = herd.dimensions == 3;

  var ahead = normalize(own.velocity);
  let faces = solid && herd.beat.z == 0;
  let above = select(select(vec3f(0, 0, 1), vec3f(0.001, 1, 0), solid), normalize(herd.eye - centre), faces);
  let level = normalize(cross(above, ahead) + 1e-6);
  if faces { ahead = cross(level, above) * max(length(cross(above, ahead)), 0.5); }
  let upright = cross(ahead, level);
  let side = select(level * cos(roll) + upright * sin(roll), level * max(abs(cos(roll)), 0.25), herd.beat.z == 0);
  let up = upright * cos(roll) - level * sin(roll);

  let phase = 6.2832 * fract(herd.time * herd.beat.x * (0.8 + 0.4 * chance) + 9 * chance);
  let wing = herd.beat.z * max(abs(point.y) - 0.2, 0);
  let wag = herd.beat.y * 0.3 * (1 - point.x) * (1 - point.x) * sin(phase + 2 * point.x);
  let spread = side * (point.y * (1 - 0.17 * wing * (1 + sin(phase))) + wag) + up * 0.55 * wing * sin(phase);
  var corner = ahead * (point.x + 0.1 * wing * sin(phase)) + select(spread, up * point.y, kind == KEEL);
  if kind == SHADOW { corner += vec3f(0.6, -0.8, 0) * herd.shadow; }

  let depth = (herd.to_clip * vec4f(centre, 1)).w;
  var place = herd.to_clip * vec4f(centre + corner * max(herd.half_length, herd.least_pixels * depth / herd.focal) * own.size, 1);
  // Slots change with every sort, so in a plane it is the id that decides who lies on top.
  let rank = select((8 - herd.species - 0.9 * chance) / 9, 0.01 + 0.9 * depth / (depth + herd.distance), solid);
  place.z = place.w * select(rank - 2e-6 * point.z, 0.99, kind == SHADOW);

  var paint = own.colour;
  var cover = 1.0;
  if kind < SHADOW { paint = mix(paint, herd.tones[kind].xxx, herd.tones[kind].y); }
  if kind == SHADOW { paint = vec3f(0.02, 0.16, 0.18); cover = 0.17; }
  if solid { paint = mix(paint, herd.haze, 0.6 * smoothstep(0.7, 1.6, depth / herd.distance)); cover = smoothstep(1, 3.5, depth); }
  return Painted(place, vec4f(paint, 1) * cover);
}

@vertex
fn silhouette(@builtin(vertex_index) index: u32) -> Painted {
  let own = animal_at(index);
  let point = own.point;
  let ahead = normalize(own.velocity);
  let level = normalize(cross(vec3f(0.001, 1, 0), ahead));
  let side = level * cos(own.roll) + cross(ahead, level) * sin(own.roll);
  let up = cross(ahead, side);
  let shown = abs(dot(up, normalize(own.centre - herd.eye)));
  let scale = herd.half_length * own.size;
  let middle = herd.to_clip * vec4f(own.centre, 1);

  if point.z == REFLECTION {
    let rise = middle.y / middle.w - herd.mirror.x;
    let wave = 70 * sqrt(max(rise, 0));
    let ripple = herd.pixel.x * 9 * rise * (sin(2.3 * wave - 2 * herd.time) + sin(wave + 1.3 * herd.time));
    let at = vec2f(middle.x / middle.w + ripple, herd.mirror.x - rise * herd.mirror.y);
    let reach = min(scale * herd.focal / middle.w, 8);
    let cover = MIRRORED * herd.mirror.z * (0.5 + 1.5 * shown) * (1 - 0.8 * abs(point.x));
    let depth = select(2, 0.5, rise > 0 && middle.w > 0);
    return Painted(vec4f(at + point.xy * herd.pixel * reach * vec2f(4.5, 0.8), depth, 1), vec4f(own.colour, 1) * cover);
  }
  let beat = sin(6.2832 * fract(herd.time * herd.beat.x * (0.85 + 0.3 * own.chance) + 9 * own.chance));
  let stroke = beat * herd.beat.z * smoothstep(-0.6, 0, sin(herd.time * (2 + own.chance) + 40 * own.chance));
  let across = select(side * point.y + up * max(abs(point.y) - 0.2, 0) * stroke, up * point.y, point.z == SIDE);
  let place = herd.to_clip * vec4f(own.centre + (ahead * point.x + across) * scale, 1);
  let clear = mix(1, 0.6, smoothstep(0.8, 1.5, middle.w / herd.distance)) * smoothstep(0.3, 1, middle.w);
  let cover = clear * mix(herd.edge_on, 1, smoothstep(0.15, 0.8, shown));
  return Painted(vec4f(place.xy, 0.5 * place.w, place.w), vec4f(own.colour, 1) * cover);
}

@fragment
fn fragment(painted: Painted) -> @location(0) vec4f {
  return painted.paint;
}
