// Adds the layers that are due in this step to a chunk, as ghosts. Each chunk makes those of its halo too,
// and keeps those that lie in its own cells.
// Also binds: body_grid, chunk, clock, emitter, fluid, frame, grid, obstacles, poses, schedule, shapes, surface_boxes,
//   surface_faces, surface_points, surface_velocities
#include "fluid/emitter.wgsl"
#include "fluid/emitter_cover.wgsl"
#include "geometry/slide.wgsl"
#include "space/store/chunk.wgsl"

var<storage, read_write> header: ListHeader;
var<storage, read_write> positions: array<vec4u>;
var<storage, read_write> payloads: array<vec4f>;
var<storage, read_write> guard: StepGuard;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let flowing = ticks_flowing_in_step();
  if (atomicLoad(&guard.open) == 0u || first_layer().due > flowing) {
    return;
  }
  let number = first_item(group) + lane;
  let site = site_at(number);
  if (!site.is_open) {
    return;
  }
  if (cover_of_site(site) != 0u) {
    return;
  }
  let velocity = emitter_speed() * emitter.normal;
  for (var layer = first_layer(); layer.due <= flowing; layer = layer_after(layer)) {
    // Positions are those of the middle of the step.
    let seconds = 0.5 * clock.step - f32(ticks_before(layer)) * fluid.tick;
    let shift = slide(wrapped(site.place), Slide(velocity * (seconds / fluid.cell_width), velocity), 0.05 * fluid.spacing).shift;
    var position = site.position + to_units(shift);
    if (has_left_domain(wrapped(place_near(emitter_origin(), position)))) {
      position = site.position;
    }
    if (cell_between(place_near(emitter_origin(), position).cell - chunk.origin, vec3i(), chunk.cells)) {
      let slot = atomicLoad(&header.count) + atomicAdd(&header.ghosts, 1u);
      if (slot < arrayLength(&positions)) {
        positions[slot] = vec4u(position, id_of_newborn(layer, number));
        payloads[slot] = vec4f(velocity, 0.0);
      } else {
        atomicStore(&guard.open, 0u);
        atomicStore(&guard.overflowed, 1u);
      }
    }
  }
}
