// Sums, over a chunk's own particles, how many others lie within one cell width.
#include "geometry/grid.wgsl"
#include "gpu/dispatch.wgsl"
#include "space/store/neighbours.wgsl"

var<storage, read_write> partial_sums: array<atomic<u32>>;

var<private> position: vec3u;
var<private> in_reach: u32;

fn visit(index: u32) {
  let apart = vec3f(bitcast<vec3i>(position - sorted_positions[index].xyz)) * grid.stretch / UNITS_PER_CELL;
  in_reach += u32(dot(apart, apart) < 1.0);
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let index = first_item(group) + lane;
  if (index >= sorted_count()) {
    return;
  }
  position = sorted_positions[index].xyz;
  if (is_owned_within(position, 0)) {
    in_reach = 0u;
    visit_neighbours(position);
    atomicAdd(&partial_sums[index % arrayLength(&partial_sums)], in_reach - 1u);
  }
}
