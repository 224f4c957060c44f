// The entry point of the kernels that have work only near walls and solids. The includer defines `guard`,
// `item_count()` and `work_on(item: u32)`.
//
// A thread takes many particles, since clearing its private arrays costs more than passing over a distant one.
#include "gpu/dispatch.wgsl"

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let count = select(0u, item_count(), guard.open != 0u);
  for (var index = first_item(group) + lane; index < count; index += items_in_dispatch(group)) {
    work_on(index);
  }
}
