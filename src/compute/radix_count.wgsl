// Counts the digits of each tile into a table by digit and then tile, whose scan is where each goes.
// Also binds: job
#include "compute/radix_digits.wgsl"

var<storage, read> keys: array<vec4u>;
var<storage, read_write> table: array<u32>;

var<workgroup> counts: array<atomic<u32>, DIGITS>;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let tile = group_index(group);
  if (tile >= job.tiles) {
    return;
  }
  let end = min((tile + 1u) * TILE_KEYS, job.count);
  var quads: array<vec4u, QUADS_PER_LANE>;
#for k QUADS_PER_LANE
  quads[k] = keys[min(tile * (TILE_KEYS / 4u) + k * WORKGROUP_SIZE + lane, (end - 1u) / 4u)];
#end
  atomicStore(&counts[lane], 0u);
  workgroupBarrier(); // The counts are zero before anyone adds to them.
#for k QUADS_PER_LANE
#for part FOUR
  if (tile * TILE_KEYS + 4u * (k * WORKGROUP_SIZE + lane) + part < end) {
    atomicAdd(&counts[digit_of(to_order(quads[k][part]))], 1u);
  }
#end
#end
  workgroupBarrier(); // The counts are complete.
  table[lane * job.tiles + tile] = atomicLoad(&counts[lane]);
}
