#include "render/sphere.wgsl"
#include "space/chunk.wgsl"

var<uniform> header: ListHeaderView;
var<storage, read> positions: array<vec4u>;
var<storage, read> payloads: array<vec4f>;

@vertex
fn vertex(@builtin(vertex_index) corner: u32, @builtin(instance_index) slot: u32) -> Corner {
  let position = positions[slot];
  let colour = speed_colour(payloads[slot].xyz, vec3f(0.005, 0.07, 0.42), vec3f(0.02, 0.48, 0.85));
  return sphere_corner(corner, point_of(place_of(position.xyz)), colour, slot < header.count && position.w != DEAD_ID);
}
