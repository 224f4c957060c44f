// Copies into one window of the result the kept items of one window of the source. An item's rank is the
// number of kept items up to and including it.
#include "gpu/dispatch.wgsl"

var<uniform> job: CompactJob;
var<storage, read> keep: array<u32>;
var<storage, read> ranks: array<u32>;
var<storage, read> items: array<Words>;
var<storage, read_write> kept: array<Words>;

fn first_ranked_above(rank: u32) -> u32 {
  var low = 0u;
  var high = arrayLength(&ranks);
  while (low < high) {
    let middle = (low + high) / 2u;
    if (ranks[middle] > rank) {
      high = middle;
    } else {
      low = middle + 1u;
    }
  }
  return low;
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let last_rank = job.first + arrayLength(&kept);
  if (ranks[0] > last_rank || ranks[arrayLength(&ranks) - 1u] <= job.first) {
    return;
  }
  let end = first_ranked_above(last_rank);
  for (var index = first_ranked_above(job.first) + first_item(group) + lane; index < end; index += items_in_dispatch(group)) {
    if (keep[index] != 0u) {
      kept[ranks[index] - 1u - job.first] = items[index];
    }
  }
}
