// The total of each tile.
#include "compute/scan_tile.wgsl"

var<storage, read_write> tile_totals: array<u32>;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let sums = sum_tile((first_item(group) + lane) * QUADS_PER_LANE, lane);
  if (lane == WORKGROUP_SIZE - 1u && group_index(group) < arrayLength(&tile_totals)) {
    tile_totals[group_index(group)] = sums.before + sums.own;
  }
}
