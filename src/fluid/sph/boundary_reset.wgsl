// Empties the list for the next chunk.
// Also binds: boundary_list
#include "fluid/sph/boundary_list.wgsl"
#include "gpu/dispatch.wgsl"

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let word = first_item(group) + lane;
  if (word < FACINGS) {
    atomicStore(&boundary_list.facings[word], 0u);
  } else {
    atomicStore(&boundary_list.count, 0u);
  }
}
