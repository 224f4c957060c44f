// Gives each of a window of faces the number of its run, and its place along that run's longest side.
#include "gpu/dispatch.wgsl"
#include "gpu/table.wgsl"

var<uniform> job: SplitJob;
var<table> faces;
var<table> points;
var<storage, read_write> keys: array<u32>;
var<storage, read_write> order: array<u32>;

// A few faces show a run's shape well enough. Steps of the golden ratio keep time with no grid.
const SAMPLES = 12u;
const GOLDEN_RATIO = 1.618034;

fn centre_of(face: u32) -> vec3i {
  let rows = load_words(faces, job.first_read + face);
  return load_ints(points, rows.x).xyz / 3 + load_ints(points, rows.y).xyz / 3 + load_ints(points, rows.z).xyz / 3;
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let item = first_item(group) + lane;
  if (item >= job.count) {
    return;
  }
  let face = job.first + item;
  let run = (job.lead + face) >> job.run_bits;
  let begin = max(run << job.run_bits, job.lead) - job.lead;
  let end = min(((run + 1u) << job.run_bits) - job.lead, job.faces);
  var low = centre_of(begin);
  var high = low;
  for (var sample = 1u; sample < SAMPLES; sample++) {
    let centre = centre_of(begin + u32(fract(f32(sample) * GOLDEN_RATIO) * f32(end - begin)));
    low = min(low, centre);
    high = max(high, centre);
  }
  let size = vec3f(high - low) + 1.0;
  let shares = vec3f(centre_of(face) - low) / size;
  let share = select(select(shares.z, shares.y, size.y >= size.z), shares.x, size.x >= max(size.y, size.z));
  // Others may lie beyond the samples.
  keys[item] = (run << job.place_bits) | u32(saturate(0.25 + 0.5 * share) * f32((1u << job.place_bits) - 1u));
  order[item] = face;
}
