// The flock's obstacles and zones for the graphics card: solids.rs and capsule.rs, with the same names.

// `rest` has seven numbers for each obstacle and then each zone, and then the bins' lists.
struct Terrain {
  obstacles: u32, zones: u32, stride: f32, look_ahead: f32, tangent: f32, opposite: f32, avoidance: f32,
  bins: array<u32, BINS * BINS + 1>,
  rest: array<u32>,
}
@group(0) @binding(7) var<storage> terrain: Terrain;

struct Capsule { tail: vec3f, head: vec3f, radius: f32 }
struct Surface { normal: vec3f, distance: f32 }

fn point_at(first: u32) -> vec3f {
  return bitcast<vec3f>(vec3u(terrain.rest[first], terrain.rest[first + 1], terrain.rest[first + 2]));
}

fn capsule(index: u32) -> Capsule {
  return Capsule(point_at(7 * index), point_at(7 * index + 3), bitcast<f32>(terrain.rest[7 * index + 6]));
}

fn unit_or(vector: vec3f, fallback: vec3f) -> vec3f {
  return select(fallback, normalize(vector), dot(vector, vector) > 1e-30);
}

fn off_segment(tail: vec3f, head: vec3f, point: vec3f) -> vec3f {
  let along = head - tail;
  return point - (tail + along * saturate(dot(point - tail, along) / max(dot(along, along), 1e-12)));
}

fn surface(solid: Capsule, point: vec3f) -> Surface {
  let outward = off_segment(solid.tail, solid.head, point);
  let aside = unit_or(cross(solid.head - solid.tail, vec3f(0, 0, 1)), vec3f(1, 0, 0));
  return Surface(unit_or(outward, aside), length(outward) - solid.radius);
}

fn gap_to(solid: Capsule, start: vec3f, end: vec3f) -> f32 {
  var least = min(
    min(length(off_segment(solid.tail, solid.head, start)), length(off_segment(solid.tail, solid.head, end))),
    min(length(off_segment(start, end, solid.tail)), length(off_segment(start, end, solid.head))),
  );
  let apart = start - solid.tail;
  let normal = cross(solid.head - solid.tail, end - start);
  let within = vec2f(dot(cross(apart, solid.head - solid.tail), normal), dot(cross(apart, end - start), normal));
  let squared = dot(normal, normal);
  if squared > 1e-20 && all(within >= vec2f()) && all(within <= vec2f(squared)) {
    least = min(least, abs(dot(apart, normal)) / sqrt(squared));
  }
  return least - solid.radius;
}

// The part of `terrain.rest` that lists the obstacles near a point.
fn near(point: vec3f) -> vec2u {
  let bin = min(vec2u(point.xy / now.size.xy * f32(BINS)), vec2u(BINS - 1));
  let list = vec2u(terrain.bins[bin.y * BINS + bin.x], terrain.bins[bin.y * BINS + bin.x + 1]);
  return select(vec2u(), list, spend(1 + 8 * (list.y - list.x)));
}

fn obstacle(position: vec3f) -> vec3f {
  var nearest = Surface(vec3f(), 3e38);
  for (var index = 0u; HAS_OBSTACLES && index < terrain.obstacles && spend(3); index++) {
    let own = surface(capsule(index), position);
    if own.distance < nearest.distance { nearest = own; }
  }
  return -nearest.normal * nearest.distance;
}

fn in_zone(position: vec3f) -> bool {
  for (var index = 0u; index < terrain.zones && spend(3); index++) {
    if surface(capsule(terrain.obstacles + index), position).distance <= 0 { return true; }
  }
  return false;
}

// The push, and a count of one.
fn repel(heading: vec3f, ahead: Surface) -> vec4f {
  let left = unit_or(vec3f(-ahead.normal.y, ahead.normal.x, 0), vec3f(1, 0, 0));
  let tangent = unit_or(heading - ahead.normal * dot(heading, ahead.normal), left);
  let gap = max(ahead.distance, CLOSEST);
  return vec4f(terrain.tangent * tangent / gap - terrain.opposite * heading / (gap * gap), 1);
}

fn avoidance(position: vec3f, heading: vec3f) -> vec3f {
  var sum = vec4f();
  for (var axis = 0u; axis < D && !wraps(); axis++) {
    let gap = select(position[axis], now.size[axis] - position[axis], heading[axis] > 0);
    if gap < terrain.look_ahead * abs(heading[axis]) {
      sum += repel(heading, Surface(vec3f(vec3u(0, 1, 2) == vec3u(axis)), gap));
    }
  }
  if HAS_OBSTACLES && terrain.obstacles > 0 {
    for (var list = near(position); list.x < list.y; list.x++) {
      let solid = capsule(terrain.rest[list.x]);
      let ahead = surface(solid, position);
      if ahead.distance < terrain.look_ahead + WINGSPAN && dot(heading, ahead.normal) < 0
        && gap_to(solid, position, position + heading * terrain.look_ahead) < WINGSPAN {
        sum += repel(heading, ahead);
      }
    }
  }
  return sum.xyz * (terrain.avoidance / (2 * max(sum.w, 1)));
}

// The first surface that is closer than `gap`. Its normal is zero if there is none.
fn touched(point: vec3f, gap: f32) -> Surface {
  for (var list = near(point); list.x < list.y; list.x++) {
    let own = surface(capsule(terrain.rest[list.x]), point);
    if own.distance < gap { return own; }
  }
  return Surface(vec3f(), gap);
}

// Zero if the move is free.
fn struck(start: vec3f, end: vec3f, seen_from: vec3f) -> vec3f {
  for (var list = near(seen_from); list.x < list.y; list.x++) {
    let solid = capsule(terrain.rest[list.x]);
    let own = surface(solid, start);
    if dot(end - start, own.normal) < 0 && own.distance < distance(start, end) + SKIN && gap_to(solid, start, end) < SKIN {
      return own.normal;
    }
  }
  return vec3f();
}

// A few pushes, and then tries at random, ever farther off.
fn way_out(point: vec3f) -> vec3f {
  var place = point;
  var range = 0.5;
  for (var attempt = 0u; attempt < 60; attempt++) {
    let inside = touched(place, SKIN / 2);
    if all(inside.normal == vec3f()) { return place; }
    place += inside.normal * (2 * SKIN - inside.distance);
    if attempt >= 4 {
      range *= 1.3;
      place = point + range * direction((bitcast<u32>(point.x) + attempt) * 0x9e3779b1u);
    }
    place = clamp(place, vec3f(), now.size);
  }
  return point;
}

fn bounce(motion: Motion, time: f32) -> Motion {
  var velocity = motion.velocity;
  for (var attempt = 0; attempt < 4; attempt++) {
    let free = motion.position + velocity * time;
    let outside = (free < vec3f()) | (free > now.size);
    if any(outside) && !wraps() {
      velocity = select(velocity, -velocity, outside);
      continue;
    }
    let end = select(free, wrapped(free, now.size), any(outside));
    var normal = struck(motion.position, free, motion.position);
    if any(outside) && all(normal == vec3f()) {
      normal = struck(end - velocity * time, end, end);
      if all(normal == vec3f()) && touched(end, SKIN / 2).distance < SKIN / 2 { normal = -normalize(velocity); }
    }
    if all(normal == vec3f()) { return Motion(end, velocity); }
    velocity = reflect(velocity, normal);
  }
  return Motion(motion.position, velocity);
}

// Takes an animal out of any obstacle that was put on it. Makes its move too if one is in reach, and says so.
fn travel(motion: ptr<function, Motion>) -> bool {
  if !HAS_OBSTACLES || terrain.obstacles == 0 { return false; }
  let start = way_out((*motion).position);
  (*motion).position = start;
  let path = (*motion).velocity * now.time_step;
  let parts = max(ceil(length(path) / terrain.stride), 1);
  let lists = vec4u(near(start), near(wrapped(start + path, now.size)));
  if parts == 1 && all(lists.xz == lists.yw) { return false; }
  for (var part = 0.0; part < min(parts, 32); part += 1) { *motion = bounce(*motion, now.time_step / parts); }
  return true;
}
