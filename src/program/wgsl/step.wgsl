// The operations of operation.rs that WGSL lacks or leaves undefined, and the move that ends a step.

const PI = 3.14159265;

fn value(index: u32) -> u32 {
  return now.values[index / 4][index % 4];
}

// By its bits, since a shader's compiler may assume that every number is finite.
fn magnitude(a: f32) -> u32 {
  return bitcast<u32>(a) & 0x7fffffff;
}

fn finite(a: f32, bound: f32) -> f32 {
  return select(min(max(a, -bound), bound), 0, magnitude(a) > 0x7f800000);
}

fn divide(a: f32, b: f32) -> f32 {
  return select(a / b, 0, b == 0);
}

// WGSL's sine is accurate only from -π to π.
fn turn(angle: f32) -> f32 {
  return finite(angle - 2 * PI * round(angle / (2 * PI)), 4);
}

fn angle_of(y: f32, x: f32) -> f32 {
  if y == 0 { return select(0, PI, x < 0); }
  if x == 0 { return sign(y) * PI / 2; }
  return atan2(y, x);
}

fn power(base: f32, exponent: f32) -> f32 {
  let is_whole = exponent == floor(exponent);
  var result = 1.0;
  if is_whole && exponent >= 0 && exponent <= 16 {
    for (var times = 0.0; times < exponent; times += 1) { result *= base; }
    return result;
  }
  result = pow(abs(base), exponent) * select(1.0, -1.0, base < 0 && exponent % 2 != 0);
  return select(result, 0, base == 0 || (base < 0 && !is_whole) || magnitude(result) >= 0x7f800000);
}

// The very bits of space/noise.rs. `keys` is the place of its two keys among the values.
fn noise(keys: u32, own: u32, other: u32) -> u32 {
  var bits = (own + other * 0x9e3779b1u) ^ value(keys);
  bits = (bits ^ (bits >> 16)) * 0x7feb352du + value(keys + 1);
  bits = (bits ^ (bits >> 15)) * 0x846ca68bu;
  return bits ^ (bits >> 16);
}

fn share(bits: u32) -> f32 {
  return min(abs(f32(bitcast<i32>(bits))) / 2147483648.0, 0.99999994);
}

fn bell(bits: u32) -> f32 {
  return (f32((bits & 255) + ((bits >> 8) & 255) + ((bits >> 16) & 255) + (bits >> 24)) - 510) / 147.80054;
}

fn direction(bits: u32) -> vec3f {
  let parts = (vec2f(vec2u(bits >> 16, bits & 0xffff)) - 32767.5) / 32768;
  let z = select(0, parts.y, D == 3);
  return vec3f(vec2f(cos(PI * parts.x), sin(PI * parts.x)) * sqrt(1 - z * z), z);
}

struct Motion { position: vec3f, velocity: vec3f }

fn wraps() -> bool {
  return now.per_size.x > 0;
}

fn wrapped(point: vec3f, size: vec3f) -> vec3f {
  let inside = point - size * floor(point / max(size, vec3f(1)));
  return select(vec3f(), inside, (inside > vec3f()) & (inside < size));
}

// Round the world, or off its walls and obstacles.
fn fly(wish: Vector, velocity: Vector, is_placed: bool) -> Motion {
  var start = widen(wish);
  if is_placed { start = select(clamp(start, vec3f(), now.size), wrapped(start, now.size), wraps()); }
  var motion = Motion(start, widen(velocity));
  if travel(&motion) { return motion; }
  let free = motion.position + motion.velocity * now.time_step;
  if wraps() { return Motion(wrapped(free, now.size), motion.velocity); }
  let place = wrapped(free, 2 * now.size);
  let is_mirrored = place > now.size;
  return Motion(select(place, 2 * now.size - place, is_mirrored), select(motion.velocity, -motion.velocity, is_mirrored));
}

fn conclude(species: u32, id: u32, motion: Motion) {
  if 4 * min(spent, slice.fuel) > slice.fuel { atomicMax(&report.peaks[species], spent); }
  if spent > slice.fuel {
    atomicStore(&report.halted, 1u);
  } else if id == slice.watched {
    report.is_watched = report.begun;
    report.watched = array(
      motion.position.x, motion.position.y, motion.position.z, motion.velocity.x, motion.velocity.y, motion.velocity.z,
    );
  }
}
