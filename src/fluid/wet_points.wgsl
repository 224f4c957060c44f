// Marks those of some points that have a particle near them.
// Also binds: chunk
#include "gpu/dispatch.wgsl"
#include "gpu/table.wgsl"
#include "space/store/chunk.wgsl"

var<uniform> job: WetPointsJob;
var<uniform> header: ListHeaderView;
var<storage, read> positions: array<vec4u>;
var<storage, read_write> wet: array<atomic<u32>>;
var<table> points; // A cell and then a position for each, in the order of their cells

fn first_in(cell: vec3i) -> u32 {
  var range = vec2u(0u, job.count);
  while (range.x < range.y) {
    let middle = (range.x + range.y) / 2u;
    let order = sign(load_ints(points, 2u * middle).xyz - cell);
    range = select(vec2u(range.x, middle), vec2u(middle + 1u, range.y), dot(order, vec3i(1, 2, 4)) < 0);
  }
  return range.x;
}

// `within` is the particle's place, from the cell's corner.
fn mark_in(unwrapped: vec3i, within: vec3f) {
  let cell = unwrapped + job.period * (vec3i(unwrapped < vec3i()) - vec3i(unwrapped >= job.period));
  if (!cell_between(cell, job.low, job.high)) {
    return;
  }
  for (var point = first_in(cell); point < job.count && all(load_ints(points, 2u * point).xyz == cell); point++) {
    if (length((within_cell(load_words(points, 2u * point + 1u).xyz) - within) / job.reach) < 1.0) {
      atomicOr(&wet[point / 32u], 1u << (point % 32u));
    }
  }
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let slot = first_item(group) + lane;
  if (slot >= header.count || positions[slot].w == DEAD_ID) {
    return;
  }
  let place = place_of(positions[slot].xyz);
  let low = vec3i(floor(place.within - job.reach));
  let high = vec3i(floor(place.within + job.reach));
  for (var corner = 0u; corner < 8u; corner++) {
    let side = low + vec3i((vec3u(corner) >> vec3u(0u, 1u, 2u)) & vec3u(1u));
    if (all(side <= high)) {
      mark_in(place.cell + side, place.within - vec3f(side));
    }
  }
}
