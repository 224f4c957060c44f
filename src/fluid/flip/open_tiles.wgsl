// Empties the tiles that this round has added, and finds the solid that is nearest to each of their cells.
// Also binds: body_grid, clock, flip, fluid, frame, grid, poses, shapes, surface_boxes, surface_faces, surface_points,
//   surface_velocities, tile_links, tiling
#include "fluid/flip/plane_format.wgsl"
#include "fluid/flip/time.wgsl"
#include "gpu/dispatch.wgsl"
#if COLLIDERS
#include "fluid/flip/sweep.wgsl"
#include "space/grid/tile.wgsl"
#end

var<storage, read> tile_counts: TileCountsView;
var<storage, read> tile_keys: array<vec4i>;
var<volume, write> transferred: wide;
#if COLLIDERS
var<volume, write> planes: rgba32uint;
var<volume, write> plane_shapes: r32uint;
#if DEFORMABLES
var<volume, write> contacts: rg32uint; // The nearest face, and two of its corners' weights
#end

const LARGEST_POROUS = 8.0; // The radius of a body, in cells

fn note_solids(cell: vec3i, texel: vec3i) {
  let point = solid_point(place_in(cell, 0.5 + PLANE_NUDGE));
  var nearest = no_contact(PLANE_RANGE * flip.cell);
  // Among many bodies, hardly a cell is clear, and it would cost more to find those than it saves.
  let is_crowded = frame.body_cell != 0u;
  var clearance = select(CLEAR_RANGE * flip.cell, 0.0, is_crowded);
  var near = shapes_near(point, select(CLEAR_RANGE + BODY_SWEEP, PLANE_RANGE, is_crowded) * flip.cell, frame.first_wall);
  while (next_shape(&near)) {
    let shape = near.shape;
    let sweep = sweep_of(shape);
    var contact = nearest_on_shape(shape, point, select(CLEAR_RANGE * flip.cell + sweep, PLANE_RANGE * flip.cell, is_crowded));
    clearance = min(clearance, contact.distance - sweep);
    // Deeper in a mesh there are no particles, so the rays are spared.
    if (contact.distance < PLANE_RANGE * flip.cell) {
      if (is_in_mesh(shape, point)) {
        contact = from_inside(contact);
      }
    }
    if (contact.distance < nearest.distance) {
      nearest = contact;
    }
  }
  var plane = Plane(vec3f(), PLANE_RANGE, vec3f(), 0u, clearance / flip.cell, false, false);
  if (nearest.shape != NO_SHAPE) {
    let normal = nearest.normal * frame.axes;
    plane = Plane(normal, nearest.distance / flip.cell - dot(normal, PLANE_NUDGE), velocity_at_contact(nearest, point) * frame.axes, nearest.shape, plane.clearance,
                  is_body(nearest.shape) && shape_at(nearest.shape).radius < LARGEST_POROUS * flip.cell, nearest.shape >= frame.bodies_end);
  }
  textureStore(planes, texel, pack_plane(plane));
  textureStore(plane_shapes, texel, vec4u(plane.shape));
#if DEFORMABLES
  textureStore(contacts, texel, vec4u(nearest.face, pack2x16unorm(nearest.weights.xy), 0u, 0u));
#end
}
#end

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let end = min(1u + tile_counts.fine, tiling.fine_slots) * TILE_CELLS;
  for (var item = (1u + tile_counts.settled) * TILE_CELLS + first_item(group) + lane; item < end; item += items_in_dispatch(group)) {
    let slot = item / TILE_CELLS;
    let local = in_block(item % TILE_CELLS, 3u);
    store_transferred(texel_in(slot, local), vec4u());
#if COLLIDERS
    let mark = textureLoad(tile_links, mark_link(place_in_atlas(slot)), 0).x;
    if (mark != NO_TILE) {
      note_solids(8 * tile_keys[slot].xyz - tiling.offset + local, texel_in(mark, local));
    }
#end
  }
}
