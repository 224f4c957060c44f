// Removes the particles that lie in a sink which is a mesh.
// Also binds: body_grid, chunk, frame, grid, poses, shapes, surface_boxes, surface_faces, surface_points,
//   surface_velocities
#include "fluid/each_item.wgsl"
#include "fluid/solid_point.wgsl"
#include "space/store/chunk.wgsl"

var<uniform> guard: StepGuardView;
var<uniform> header: ListHeaderView;
var<storage, read_write> positions: array<vec4u>;
var<storage, read_write> reductions: StepReductions;

fn item_count() -> u32 {
  return header.count;
}

fn work_on(slot: u32) {
  if (positions[slot].w == DEAD_ID) {
    return;
  }
  let point = solid_point(place_of(positions[slot].xyz));
  for (var shape = frame.walls_end; shape < frame.shapes_end; shape++) {
    if (!has_role(shape, SINK)) {
      continue;
    }
    if (is_in_region(shape, point)) {
      positions[slot].w = DEAD_ID;
      atomicAdd(&reductions.removed, 1u);
      return;
    }
  }
}
