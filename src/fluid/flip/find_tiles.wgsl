// Adds and lists the tiles in which the chunk has cells within one cell of a particle. A team of lanes takes a tile,
// and each of them a layer of it.
// Also binds: chunk, directory, flip, fluid, grid, tile_counts, tile_keys, tile_lists, tiling
#include "fluid/flip/bins.wgsl"
#include "gpu/dispatch.wgsl"
#include "space/grid/insert.wgsl"

var<uniform> guard: StepGuardView;
var<storage, read> entry_starts: array<u32>;

const TEAM = 16u;
var<workgroup> layer_counts: array<u32, WORKGROUP_SIZE>;

fn particles_in_layer(part: CellBox, z: i32) -> u32 {
  var count = 0u;
  for (var y = part.low.y - AXES.y; y < part.high.y + AXES.y && z <= part.high.z; y++) {
    count += entry_starts[bin_of(vec3i(part.high.x + 1, y, z))] - entry_starts[bin_of(vec3i(part.low.x - 1, y, z))];
  }
  return count;
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let owned = owned_grid_cells();
  let size = vec3u(tile_over(owned.high - 1) - tile_over(owned.low) + 1);
  let index = (first_item(group) + lane) / TEAM;
  let tile = tile_over(owned.low) + vec3i(vec3u(index % size.x, index / size.x % size.y, index / size.x / size.y));
  var count = 0u;
  if (guard.open != 0u && index < size.x * size.y * size.z) {
    let part = owned_part_of(tile);
    count = particles_in_layer(part, part.low.z - 1 + i32(lane % TEAM));
  }
  layer_counts[lane] = count;
  workgroupBarrier(); // The first lane of a team reads all its layers.
  if (lane % TEAM != 0u) {
    return;
  }
  for (var layer = 1u; layer < TEAM; layer++) {
    count += layer_counts[lane + layer];
  }
  if (count != 0u) {
    let slot = add_tile(tile);
    if (slot != NO_TILE) {
      tile_lists[atomicAdd(&tile_counts.listed[0], 1u)] = slot;
    }
  }
}
