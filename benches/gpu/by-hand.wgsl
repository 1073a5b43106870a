// reynolds.py written straight in WGSL, for a wrapping plane alone. It reads the same sorted cells, and has no
// obstacles, fuel, folded cells or guards against numbers that are not finite.

struct Step {
  cells: u32, scouts: u32, count: u32, fields: u32,
  size: vec3f, time_step: f32,
  per_size: vec3f, margin: f32,
  per_unit: vec3f, first_cell: u32,
  period: vec3f,
}

@group(0) @binding(0) var<uniform> now: Step;
@group(0) @binding(1) var<storage, read_write> state: array<vec4u>;
@group(0) @binding(2) var<storage> sorted: array<vec4u>;
@group(0) @binding(3) var<storage> starts: array<u32>;
@group(0) @binding(8) var<uniform> slice: vec4u;

const SIGHT = 5.0;
// The cosine of half the view, times its own size.
const CONE = -0.5;

@compute @workgroup_size(64)
fn step_0(@builtin(global_invocation_id) at: vec3u) {
  let slot = slice.x + at.x;
  if slot >= slice.y { return; }
  let me = bitcast<vec4f>(sorted[slot]);
  let forward = normalize(me.zw);
  let cells = vec2i(now.period.xy);
  let low = vec2i(floor((me.xy - SIGHT) * now.per_unit.xy));
  let high = vec2i(floor((me.xy + SIGHT) * now.per_unit.xy));
  let laps = vec2i(-i32(low.x < 0), i32(high.x >= cells.x));
  var apart = vec2f();
  var sums = vec4f();
  var seen = 0.0;
  for (var y = low.y; y <= high.y && IS_STEERING; y++) {
    let lap_y = i32(y >= cells.y) - i32(y < 0);
    let row = (y - lap_y * cells.y) * cells.x;
    for (var lap = laps.x; lap <= laps.y; lap++) {
      let eye = me.xy - vec2f(vec2i(lap, lap_y)) * now.size.xy;
      let end = starts[row + min(high.x + 1 - lap * cells.x, cells.x)];
      for (var other = starts[row + max(low.x - lap * cells.x, 0)]; other < end; other++) {
        let bird = bitcast<vec4f>(sorted[other]);
        let offset = bird.xy - eye;
        let squared = dot(offset, offset);
        let ahead = dot(offset, forward);
        if (squared <= SIGHT * SIGHT) & (CONE * squared <= ahead * abs(ahead)) & (squared > 0) {
          apart -= offset * select(0, 1 / squared, squared < 4);
          sums += vec4f(offset, bird.zw - me.zw);
          seen += 1;
        }
      }
    }
  }
  let means = sums / max(seen, 1);
  let velocity = 6 * normalize(me.zw + (4 * apart + means.zw + means.xy / 2) * now.time_step);
  let free = me.xy + velocity * now.time_step;
  state[slot] = bitcast<vec4u>(vec4f(free - now.size.xy * floor(free * now.per_size.xy), velocity));
  state[now.count + slot] = sorted[now.count + slot];
}
