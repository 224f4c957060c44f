#include "particles/record.wgsl"
#include "render/sphere.wgsl"

var<storage, read> records: array<Record>;

@vertex
fn vertex(@builtin(vertex_index) corner: u32, @builtin(instance_index) slot: u32) -> Corner {
  let mote = decode(records[slot]);
  let colour = speed_colour(mote.velocity, vec3f(0.45, 0.03, 0.2), vec3f(1.0, 0.6, 0.05));
  return sphere_corner(corner, point_of_mote(mote), colour, !is_dead(records[slot]));
}
