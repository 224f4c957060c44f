// Sums the impulses of the deviatoric stress on rigid solids: each takes its share of the force on a face.
//
// A body far lighter than the cells round it would make the iteration unstable, so those cells move with it.
// Also binds: blends, flip, fluid, frame, grid, load_window, loads, materials, normal_stress, plane_shapes, planes,
//   poses, shapes, shear_stress, surface_faces, surface_points, tile_keys, tile_links, tile_totals, tiling
#include "collision/rigid_impulse.wgsl"
#include "fluid/flip/blends.wgsl"
#include "fluid/flip/materials/forces.wgsl"
#include "fluid/flip/walls.wgsl"
#include "fluid/solid_place.wgsl"
#include "space/grid/each_cell.wgsl"

var<uniform> stage: u32;
var<uniform> guard: StepGuardView;
var<volume> face_kinds: wide;

fn work_on(tile: Tile, local: vec3i) {
  let texel = texel_in(tile.slot, local);
  let plane = plane_at(texel);
  if (guard.open == 0u || !is_owned(tile.slot) || !exists(plane) || !has_role(plane.shape, MEASURED)) {
    return;
  }
  let cell = cell_in(tile, local);
  let shares = saturate(unpack_faces(load_face_kinds(texel)).solid - 1.0 + wall_apertures(wall_gaps(cell), -0.5));
  if (any(shares > vec3f())) {
    let blend = blend_at(texel);
    let mass = dot(shares, vec3f(AXES)) / f32(DIMENSIONS) * blend.density * select(blend.thick, 1.0, stage == RELAX);
    apply_rigid_impulse(plane.shape, arm_from(plane.shape, solid_point(place_in(cell, vec3f(0.5)))),
                        Impulse(shares * forces_at(tile, local).deviator, 2.0 * mass), 1.0 / flip.particle_volume);
  }
}
