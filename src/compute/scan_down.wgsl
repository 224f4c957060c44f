// The exclusive prefix sums of each tile, given the sum of all tiles before it.
#include "compute/scan_tile.wgsl"

var<storage, read> tile_starts: array<u32>;
var<storage, read_write> prefixes: array<vec4u>;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let first_quad = (first_item(group) + lane) * QUADS_PER_LANE;
  var running = sum_tile(first_quad, lane).before + tile_starts[group_index(group)];
  for (var index = first_quad; index < min(first_quad + QUADS_PER_LANE, arrayLength(&items)); index++) {
    let quad = items[index];
    let within = vec4u(0u, quad.x, quad.x + quad.y, quad.x + quad.y + quad.z);
    prefixes[index] = running + within;
    running += within.w + quad.w;
  }
}
