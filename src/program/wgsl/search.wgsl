// Exact neighbours: the runs of cells round an animal, and the k nearest in them.

// One dispatch: its slots, the work that each animal may do, and the id whose motion is reported.
struct Slice { first: u32, end: u32, fuel: u32, watched: u32 }

@group(0) @binding(2) var<storage> sorted: array<vec4u>;
@group(0) @binding(3) var<storage> starts: array<u32>;
@group(0) @binding(8) var<uniform> slice: Slice;

// In tests of one candidate.
var<private> spent: u32;

// Work is paid for before it is done. An animal that runs out does no more, and halts the step.
fn spend(work: u32) -> bool {
  spent = min(spent + work, 1u << 30);
  return spent <= slice.fuel;
}

// A box of cells, and the present run of slots in it.
struct Scan {
  first_cell: u32, period: vec3u, low: vec3u, lengths: vec3u,
  row: vec2u, is_wrapped: bool, first: u32, end: u32,
}

fn scan_round(eyes: Eyes, among: u32, radius: f32) -> Scan {
  let herd = now.herds[among];
  let reach = min(vec3f(radius * 1.001 + now.margin), now.size);
  let low = floor((widen(eyes.position) - reach) * herd.per_unit);
  let lengths = min(floor((widen(eyes.position) + reach) * herd.per_unit) - low + 1, herd.period);
  return Scan(herd.first_cell, vec3u(herd.period), fold(low, herd.period), vec3u(lengths), vec2u(), false, 0, 0);
}

// A row is one run, or two where it goes round the table's end.
fn next_run(scan: ptr<function, Scan>, weight: u32) -> bool {
  let box = *scan;
  if box.row.y == box.lengths.z { return false; }
  let unfolded = box.low.yz + box.row;
  let place = select(unfolded, unfolded - box.period.yz, unfolded >= box.period.yz);
  let row = box.first_cell + (place.y * box.period.y + place.x) * box.period.x;
  let end = box.low.x + box.lengths.x;
  let cells = row + select(vec2u(box.low.x, min(end, box.period.x)), vec2u(0, end - box.period.x), box.is_wrapped);
  (*scan).is_wrapped = !box.is_wrapped & (end > box.period.x);
  if !(*scan).is_wrapped {
    (*scan).row = select(vec2u(box.row.x + 1, box.row.y), vec2u(0, box.row.y + 1), box.row.x + 1 == box.lengths.y);
  }
  (*scan).first = starts[cells.x];
  (*scan).end = starts[cells.y];
  return spend(2 + ((*scan).end - (*scan).first) * weight);
}

// `count` of the nearest, in order. With those before them they make `taken`.
struct Nearest { count: u32, taken: u32, best: array<Ranked, KEPT> }

fn offer(list: ptr<function, Nearest>, wanted: u32, candidate: Ranked) {
  var index = (*list).count;
  if index == wanted && !precedes(candidate, (*list).best[index - 1]) { return; }
  (*list).count = min(index + 1, wanted);
  for (index = min(index, wanted - 1); index > 0 && precedes(candidate, (*list).best[index - 1]); index--) {
    (*list).best[index] = (*list).best[index - 1];
  }
  (*list).best[index] = candidate;
}

// Fills the list with the next few, and says whether there are any. The search widens until it holds enough.
fn next_nearest(list: ptr<function, Nearest>, eyes: Eyes, index: u32, weight: u32) -> bool {
  let search = now.searches[index];
  let is_first = (*list).taken == 0;
  let wanted = min(search.wanted - (*list).taken, KEPT);
  if wanted == 0 || (!is_first && (*list).count < KEPT) { return false; }
  let last = (*list).best[KEPT - 1];
  var radius = min(search.radius, max(search.first_radius, 1.3 * sqrt(last.squared)));
  if search.scouted > 0 {
    let first = (search.scouted - 1 + eyes.slot - search.first_asker) * STRIPES;
    for (var stripe = 0u; stripe < STRIPES; stripe++) {
      let other = places[first + stripe];
      if other != NOBODY { offer(list, 1, Ranked(look(eyes, other, sorted[other], 0, 0).squared, other)); }
    }
  } else {
    loop {
      (*list).count = 0;
      var scan = scan_round(eyes, search.among, radius);
      while next_run(&scan, 2) {
        for (var other = scan.first; other < scan.end; other++) {
          let seen = look(eyes, other, sorted[other], radius, search.cone);
          let candidate = Ranked(seen.squared, other);
          if seen.is_seen && (is_first || precedes(last, candidate)) { offer(list, wanted, candidate); }
        }
      }
      if (*list).count == wanted || radius >= search.radius || !spend(2) { break; }
      radius = min(search.radius, 1.5 * radius + 1e-3);
    }
  }
  let count = (*list).count;
  (*list).taken += count;
  // A sample of how far searches go sizes the next step's cells.
  if (count < wanted || (*list).taken == search.wanted) && (eyes.slot - search.first_asker) % 64 == 0 {
    let reached = select(search.radius, sqrt((*list).best[max(count, 1) - 1].squared), count == wanted);
    atomicAdd(&report.spacings[index][0], bitcast<u32>(max(reached, 1e-3)) >> SPACING_SHIFT);
    atomicAdd(&report.spacings[index][1], 1u);
  }
  return count > 0 && spend(count * weight);
}
