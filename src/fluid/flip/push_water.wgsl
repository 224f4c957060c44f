// Adds the outflow that the bodies' change of motion makes.
// Also binds: body_grid, cells, field, flip, fluid, frame, grid, guard, level, plane_shapes, planes, poses, shapes,
//   solve, stage, surface_boxes, surface_faces, surface_points, surface_velocities, tile_counts, tile_keys, tile_links,
//   tile_lists, tiling
#include "fluid/flip/add_outflow.wgsl"
#include "fluid/flip/wet_surface.wgsl"

const WANTED_ROLE = MEASURED;

var<storage, read> responses: array<Response>;

fn work_on_surface(texel: vec3i, surface: WetSurface) -> f32 {
  let response = responses[surface.plane.shape];
  return dot(surface.area, response.velocity + cross(response.spin, surface.arm));
}
