// What the sort and the step both read. `uniforms.rs` writes `Step`, and `report.rs` reads `Report`.

// One species' spatial hash, as in engine/cells.rs. Its animals lie in the slots before `end`.
struct Herd { per_unit: vec3f, first_cell: u32, period: vec3f, end: u32 }

// `scouted` is one more than the first asker's place in `Step.scouting`, or 0.
struct Search {
  radius: f32, cone: f32, wanted: u32, first_radius: f32,
  among: u32, first_asker: u32, scouted: u32, unused: u32,
}

// `per_size` is zero where the edges do not wrap.
struct Step {
  cells: u32, scouts: u32, count: u32, fields: u32,
  size: vec3f, time_step: f32,
  per_size: vec3f, margin: f32,
  herds: array<Herd, SPECIES>,
  scouting: array<vec4u, SCOUTS>,
  searches: array<Search, SEARCHES>,
  values: array<vec4u, VALUES>,
}

// Once `halted` is set, nothing more is stepped, and `sorted` keeps the state before the step that set it.
// The page clears all the rest whenever it reads them.
struct Report {
  halted: atomic<u32>, begun: u32, finished: atomic<u32>, is_watched: u32,
  watched: array<f32, 6>,
  peaks: array<atomic<u32>, SPECIES>,
  spacings: array<array<atomic<u32>, 2>, SEARCHES>,
}

@group(0) @binding(0) var<uniform> now: Step;
// Each animal's first four fields, then each one's next four, and so on. As bits, since an id is no float.
@group(0) @binding(1) var<storage, read_write> state: array<vec4u>;
@group(0) @binding(4) var<storage, read_write> places: array<u32>;
// What the core reads: a column for each field, by id, and then one for each tally, by slot.
@group(0) @binding(5) var<storage, read_write> columns: array<u32>;
@group(0) @binding(6) var<storage, read_write> report: Report;

const NOBODY = 0xffffffffu;

// It carries the world's size, so that a loop over candidates reads no uniform.
struct Eyes { slot: u32, position: Vector, forward: Vector, size: Vector, per_size: Vector }
struct Sighting { offset: Vector, squared: f32, is_seen: bool }

fn quad(index: u32, slot: u32) -> vec4u {
  return sorted[index * now.count + slot];
}

fn field(index: u32, slot: u32) -> u32 {
  return quad(index / 4, slot)[index % 4];
}

fn position_in(first: vec4u) -> Vector {
  return narrow(bitcast<vec3f>(first.xyz));
}

fn velocity_of(slot: u32) -> Vector {
  return narrow(bitcast<vec3f>(vec3u(field(D, slot), field(D + 1, slot), field(D + 2, slot))));
}

fn first_slot(species: u32) -> u32 {
  return select(now.herds[max(species, 1) - 1].end, 0, species == 0);
}

fn fold(cell: vec3f, period: vec3f) -> vec3u {
  return vec3u(cell - period * floor((cell + 0.5) / period));
}

fn eyes_of(slot: u32) -> Eyes {
  return Eyes(slot, position_in(sorted[slot]), normalize(velocity_of(slot)), narrow(now.size), narrow(now.per_size));
}

fn look(eyes: Eyes, other: u32, first: vec4u, radius: f32, cone: f32) -> Sighting {
  let straight = position_in(first) - eyes.position;
  let offset = straight - eyes.size * round(straight * eyes.per_size);
  let squared = dot(offset, offset);
  let ahead = dot(offset, eyes.forward);
  return Sighting(offset, squared, (squared <= radius * radius) & (cone * squared <= ahead * abs(ahead)) & (other != eyes.slot));
}

struct Ranked { squared: f32, slot: u32 }

// Nearest first, and ties by id.
fn precedes(a: Ranked, b: Ranked) -> bool {
  return a.squared < b.squared || (a.squared == b.squared && field(2 * D, a.slot) < field(2 * D, b.slot));
}
