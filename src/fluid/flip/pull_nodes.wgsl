// Adds the outflow that the nodes' change of velocity makes: before the solve to the sources, and in it to the product.
// Also binds: body_grid, cells, contacts, field, flip, fluid, frame, grid, guard, level, plane_shapes, planes, poses,
//   shapes, solve, stage, surface_boxes, surface_faces, surface_points, surface_velocities, tile_counts, tile_keys,
//   tile_links, tile_lists, tiling
#include "fluid/flip/add_outflow.wgsl"
#include "fluid/flip/wet_nodes.wgsl"

var<table> node_results;

fn work_on_surface(texel: vec3i, surface: WetSurface) -> f32 {
  return dot(surface.area, blended(node_results, contact_in(texel)));
}
