#include "deformable/nodes.wgsl"

var<table> rigid_motions;

// That which a node would have in the motion of "deformable/rigid_motion.wgsl".
fn rigid_velocity_of(node: u32, material: u32) -> vec3f {
  let arm = metres_between(point_of(materials[material].anchor), point_of(node));
  return load_floats(rigid_motions, 2u * material).xyz + cross(load_floats(rigid_motions, 2u * material + 1u).xyz, arm);
}
