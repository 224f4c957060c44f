// Adds the outflow that the bodies' change of motion makes: before the solve to the sources, and in it to the product.
// Also binds: body_grid, cells, flip, fluid, frame, grid, guard, level, plane_shapes, planes, poses, shapes, solve,
//   stage, surface_boxes, surface_faces, surface_points, surface_velocities, tile_counts, tile_keys, tile_links,
//   tile_lists, tiling
#include "fluid/flip/wet_surface.wgsl"

const WANTED_ROLE = MEASURED;

var<storage, read> responses: array<Response>;
var<volume, read_write> field: r32float;

fn work_on_surface(texel: vec3i, surface: WetSurface) {
  let response = responses[surface.plane.shape];
  let outflow = dot(surface.area, response.velocity + cross(response.spin, surface.arm));
  textureStore(field, texel, textureLoad(field, texel) + select(outflow, -outflow, stage == PREDICT));
}
