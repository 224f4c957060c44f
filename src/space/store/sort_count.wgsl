// Counts the particles of each table entry.
// Also binds: chunk, guard, header, positions
#include "space/store/sort_input.wgsl"

var<storage, read_write> entry_counts: array<atomic<u32>>;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let position = position_to_sort(first_item(group) + lane);
  if (position.w != DEAD_ID) {
    atomicAdd(&entry_counts[table_entry(position.xyz)], 1u);
  }
}
