// Sums the impulses of a field of pressures on the nodes, with the mass of a layer of water one cell thick.
// Also binds: body_grid, cells, contacts, flip, fluid, frame, grid, guard, level, load_window, loads, plane_shapes,
//   planes, poses, shapes, solve, stage, surface_boxes, surface_faces, surface_points, surface_velocities, tile_counts,
//   tile_keys, tile_links, tile_lists, tiling
#include "collision/nodal_impulse.wgsl"
#include "fluid/flip/wet_nodes.wgsl"

const SUMS_LOADS = true;

var<volume> field: r32float;

fn work_on_surface(texel: vec3i, surface: WetSurface) -> f32 {
  let pressure = select(textureLoad(field, texel, 0).x, 0.0, stage == PREDICT);
  apply_nodal_impulse(contact_in(texel), Impulse(pressure * surface.area / flip.particle_volume, length(surface.area) / flip.particle_volume));
  return 0.0;
}

fn finish_cell(texel: vec3i, sum: f32) {}
