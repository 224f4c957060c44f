// Gives each of a window of faces its place along a Hilbert curve through their bounding cube, by the method
// of Skilling (2004). Unlike Morton's curve it never jumps, so any run of faces has a small box.
#include "gpu/dispatch.wgsl"
#include "gpu/table.wgsl"

var<uniform> job: CurveJob;
var<table> faces;
var<table> points;
var<storage, read_write> keys: array<u32>;
var<storage, read_write> order: array<u32>;

fn hilbert_key(cell: vec3u) -> u32 {
  var x = cell;
  for (var bit = 512u; bit > 1u; bit >>= 1u) {
    for (var axis = 0; axis < 3; axis++) {
      if ((x[axis] & bit) != 0u) {
        x.x ^= bit - 1u;
      } else {
        let swapped = (x.x ^ x[axis]) & (bit - 1u);
        x.x ^= swapped;
        x[axis] ^= swapped;
      }
    }
  }
  // The bits, interleaved, are the key's Gray code.
  var key = 0u;
  for (var place = 0u; place < 30u; place++) {
    key = (key << 1u) | ((key ^ (x[place % 3u] >> (9u - place / 3u))) & 1u);
  }
  return key;
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let item = first_item(group) + lane;
  if (item >= job.count) {
    return;
  }
  let rows = load_words(faces, job.first + item);
  let sum = vec3f(load_ints(points, rows.x).xyz - job.low) + vec3f(load_ints(points, rows.y).xyz - job.low) +
            vec3f(load_ints(points, rows.z).xyz - job.low);
  keys[item] = hilbert_key(vec3u(clamp(sum * (1023.0 / 3.0 / job.size), vec3f(), vec3f(1023.0))));
  order[item] = job.first + item;
}
