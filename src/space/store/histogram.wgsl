// Counts a chunk's own particles by brick.
// Also binds: chunk
#include "gpu/dispatch.wgsl"
#include "space/store/chunk.wgsl"

var<uniform> header: ListHeaderView;
var<uniform> table: BrickTable;
var<storage, read> positions: array<vec4u>;
var<storage, read_write> bins: array<atomic<u32>>;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let slot = first_item(group) + lane;
  if (slot >= header.count) {
    return;
  }
  let position = positions[slot];
  let brick = (place_of(position.xyz).cell >> vec3u(table.brick_bits)) - table.first;
  if (position.w != DEAD_ID && cell_between(brick, vec3i(), table.bricks)) {
    atomicAdd(&bins[(brick.z * table.bricks.y + brick.y) * table.bricks.x + brick.x], 1u);
  }
}
