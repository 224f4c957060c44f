// The host counts every particle that is due as born. Those that a moving solid has blocked therefore count as removed.
// Also binds: body_grid, chunk, clock, emitter, fluid, frame, grid, obstacles, poses, schedule, shapes, surface_boxes,
//   surface_faces, surface_points, surface_velocities
#include "fluid/emitter.wgsl"
#include "fluid/emitter_cover.wgsl"
#include "space/store/chunk.wgsl"

var<uniform> guard: StepGuardView;
var<storage, read_write> reductions: StepReductions;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let flowing = ticks_flowing_in_step();
  let site = site_at(first_item(group) + lane);
  let due = first_layer().due;
  if (guard.open == 0u || due > flowing || !site.is_open || !cell_between(site.place.cell - chunk.origin, chunk.owned_low, chunk.owned_high)) {
    return;
  }
  if (cover_of_site(site) == MOVING_COVER) {
    atomicAdd(&reductions.removed, 1u + (flowing - due) / emitter.period);
  }
}
