// Marks those of this round's tiles that a solid may come near. Only they have room for planes.
// Also binds: body_grid, clock, flip, fluid, frame, grid, poses, shapes, surface_boxes, surface_faces, surface_points,
//   surface_velocities, tiling
#include "fluid/flip/plane_format.wgsl"
#include "fluid/flip/sweep.wgsl"
#include "gpu/dispatch.wgsl"

var<storage, read_write> tile_counts: TileCounts;
var<storage, read> tile_keys: array<vec4i>;
var<volume, write> tile_links: r32uint;

fn is_near_solids(slot: u32) -> bool {
  let middle = solid_point(place_in(8 * tile_keys[slot].xyz - tiling.offset + 4 * AXES, vec3f()));
  let range = (CLEAR_RANGE + length(3.6 * vec3f(AXES) * aspect()) + 1.0) * flip.cell;
  var near = shapes_near(middle, range + BODY_SWEEP * flip.cell, frame.first_wall);
  while (next_shape(&near)) {
    let shape = near.shape;
    if (nearest_on_shape(shape, middle, range + sweep_of(shape)).shape != NO_SHAPE) {
      return true;
    }
  }
  return false;
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let end = min(1u + atomicLoad(&tile_counts.fine), tiling.fine_slots);
  for (var slot = 1u + atomicLoad(&tile_counts.settled) + first_item(group) + lane; slot < end; slot += items_in_dispatch(group)) {
    var mark = NO_TILE;
    // The cells of one tile may be nearest to different images of a shape.
    if (PERIODIC || is_near_solids(slot)) {
      mark = 1u + atomicAdd(&tile_counts.marked, 1u);
    }
    if (mark >= tiling.marked_slots) {
      atomicStore(&tile_counts.overflowed, 1u);
      mark = NO_TILE;
    }
    textureStore(tile_links, mark_link(place_in_atlas(slot)), vec4u(mark));
  }
}
