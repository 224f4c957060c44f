// Counts an emitter's open sites.
// Also binds: emitter, fluid, grid, obstacles
#include "fluid/emitter_sites.wgsl"

var<storage, read_write> open_sites: atomic<u32>;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  if (site_at(first_item(group) + lane).is_open) {
    atomicAdd(&open_sites, 1u);
  }
}
