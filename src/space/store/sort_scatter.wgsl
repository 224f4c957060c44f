// Lists the ids, or else the slots, in each entry, in whatever order the atomics give. Counting down leaves the counts at
// zero for the next sort.
// Also binds: chunk, guard, header, positions
#include "space/store/sort_input.wgsl"

var<storage, read> entry_starts: array<u32>;
var<storage, read_write> entry_counts: array<atomic<u32>>;
var<storage, read_write> members: array<u32>;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let slot = first_item(group) + lane;
  let position = position_to_sort(slot);
  if (position.w != DEAD_ID) {
    let entry = table_entry(position.xyz);
    members[entry_starts[entry] + atomicSub(&entry_counts[entry], 1u) - 1u] = select(slot, position.w, BY_ID);
  }
}
