// Counts an emitter's open sites that no fixed solid covers.
// Also binds: body_grid, emitter, fluid, frame, grid, obstacles, poses, shapes, surface_boxes, surface_faces,
//   surface_points, surface_velocities
#include "fluid/emitter_cover.wgsl"

var<storage, read_write> open_sites: atomic<u32>;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let site = site_at(first_item(group) + lane);
  if (site.is_open) {
    atomicAdd(&open_sites, u32((cover_of_site(site) & FIXED_COVER) == 0u));
  }
}
