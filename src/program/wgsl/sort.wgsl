// A counting sort of `state` into `sorted`, by species and cell. It is the same for every program.

@group(0) @binding(2) var<storage, read_write> sorted: array<vec4u>;
@group(0) @binding(3) var<storage, read_write> starts: array<atomic<u32>>;
@group(0) @binding(7) var<storage, read_write> blocks: array<u32>;

const THREADS = 128u;
const EACH = BLOCK / THREADS;

@compute @workgroup_size(GROUP)
fn load(@builtin(global_invocation_id) at: vec3u) {
  if at.x >= now.count { return; }
  for (var first = 0u; first < now.fields; first += 4) {
    let rows = min(first + vec4u(0, 1, 2, 3), vec4u(now.fields - 1)) * now.count + at.x;
    state[first / 4 * now.count + at.x] = vec4u(columns[rows.x], columns[rows.y], columns[rows.z], columns[rows.w]);
  }
}

@compute @workgroup_size(GROUP)
fn unload(@builtin(global_invocation_id) at: vec3u) {
  if at.x >= now.count { return; }
  let id = state[now.count + at.x][2 * D - 4];
  for (var index = 0u; index < now.fields; index++) {
    columns[index * now.count + id] = state[index / 4 * now.count + at.x][index % 4];
  }
}

@compute @workgroup_size(GROUP)
fn count(@builtin(global_invocation_id) at: vec3u) {
  if at.x >= now.count { return; }
  var species = 0u;
  while at.x >= now.herds[species].end { species++; }
  let herd = now.herds[species];
  let place = fold(floor(widen(position_in(state[at.x])) * herd.per_unit), herd.period);
  let cell = herd.first_cell + (place.z * u32(herd.period.y) + place.y) * u32(herd.period.x) + place.x;
  places[2 * at.x] = cell;
  places[2 * at.x + 1] = atomicAdd(&starts[cell], 1u);
}

var<workgroup> sums: array<u32, THREADS>;
var<workgroup> rows: array<u32, THREADS / 16>;

// The sum of what the workgroup's earlier threads give.
fn before(thread: u32, own: u32) -> u32 {
  sums[thread] = own;
  workgroupBarrier();
  var sum = 0u;
  for (var other = thread & ~15u; other < thread; other++) { sum += sums[other]; }
  if thread % 16 == 15 { rows[thread / 16] = sum + own; }
  workgroupBarrier();
  for (var row = 0u; row < thread / 16; row++) { sum += rows[row]; }
  return sum;
}

fn total_of(part: u32) -> u32 {
  var sum = 0u;
  for (var index = 0u; index < EACH; index++) { sum += atomicLoad(&starts[part * EACH + index]); }
  return sum;
}

// The prefix sum of the cells' counts, by reduce and then scan.
@compute @workgroup_size(THREADS)
fn sum_blocks(@builtin(global_invocation_id) at: vec3u, @builtin(local_invocation_index) thread: u32) {
  let own = total_of(at.x);
  let earlier = before(thread, own);
  if thread == THREADS - 1 { blocks[at.x / THREADS] = earlier + own; }
}

@compute @workgroup_size(THREADS)
fn scan_blocks(@builtin(local_invocation_index) thread: u32) {
  let each = now.cells / BLOCK / THREADS + 1;
  let end = min((thread + 1) * each, now.cells / BLOCK + 1);
  var own = 0u;
  for (var block = thread * each; block < end; block++) { own += blocks[block]; }
  var sum = before(thread, own);
  for (var block = thread * each; block < end; block++) {
    let next = sum + blocks[block];
    blocks[block] = sum;
    sum = next;
  }
}

@compute @workgroup_size(THREADS)
fn scan_cells(@builtin(global_invocation_id) at: vec3u, @builtin(local_invocation_index) thread: u32) {
  var sum = before(thread, total_of(at.x)) + blocks[at.x / THREADS];
  for (var index = 0u; index < EACH; index++) { sum += atomicExchange(&starts[at.x * EACH + index], sum); }
}

@compute @workgroup_size(GROUP)
fn place(@builtin(global_invocation_id) at: vec3u) {
  if at.x >= now.count || atomicLoad(&report.halted) != 0 { return; }
  if at.x == 0 { report.begun++; }
  let slot = atomicLoad(&starts[places[2 * at.x]]) + places[2 * at.x + 1];
  for (var index = 0u; 4 * index < now.fields; index++) {
    sorted[index * now.count + slot] = state[index * now.count + at.x];
  }
}

// A lone hunter would go through a whole flock in one thread. So each of many finds its nearest in one stripe.
@compute @workgroup_size(GROUP)
fn scout(@builtin(global_invocation_id) at: vec3u) {
  let eyes = eyes_of(now.scouting[at.y].x);
  let search = now.searches[now.scouting[at.y].y];
  var best = Ranked(3e38, NOBODY);
  for (var other = first_slot(search.among) + at.x; other < now.herds[search.among].end; other += STRIPES) {
    let seen = look(eyes, other, sorted[other], search.radius, search.cone);
    if seen.is_seen && precedes(Ranked(seen.squared, other), best) { best = Ranked(seen.squared, other); }
  }
  places[at.y * STRIPES + at.x] = best.slot;
}
