// Sums, over a chunk's own particles, how many others lie within one cell width.
// Also binds: chunk, coarse_codes, entry_starts, grid, sorted_positions
#include "geometry/grid.wgsl"
#include "gpu/dispatch.wgsl"
#include "space/store/neighbours.wgsl"

var<storage, read_write> partial_sums: array<atomic<u32>>;

struct Visitor {
  position: vec3u,
  count: u32,
}

fn visit(visitor: ptr<function, Visitor>, index: u32) {
  let apart = vec3f(bitcast<vec3i>(visitor.position - sorted_positions[index].xyz)) * grid.stretch / UNITS_PER_CELL;
  visitor.count += u32(dot(apart, apart) < 1.0);
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let index = first_item(group) + lane;
  if (index >= sorted_count()) {
    return;
  }
  let position = sorted_positions[index].xyz;
  if (is_owned_within(position, 0)) {
    var visitor = Visitor(position, 0u);
    visit_neighbours(&visitor, position);
    atomicAdd(&partial_sums[index % arrayLength(&partial_sums)], visitor.count - 1u);
  }
}
