// Counts the particles of each grid cell.
// Also binds: chunk, flip, fluid, grid, guard, header, positions, tiling
#include "fluid/flip/bins.wgsl"
#include "space/store/sort_input.wgsl"

var<storage, read_write> entry_counts: array<atomic<u32>>;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let position = position_to_sort(first_item(group) + lane);
  if (position.w != DEAD_ID) {
    atomicAdd(&entry_counts[bin_of(grid_cell_of(position.xyz))], 1u);
  }
}
