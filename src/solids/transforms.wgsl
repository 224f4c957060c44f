// Writes each body's BodyTransform; see "myriad/body_transforms.hpp".
// Also binds: frame, poses
#include "collision/frame.wgsl"
#include "collision/pose_table.wgsl"
#include "gpu/dispatch.wgsl"

struct Transform {
  position: vec3f,
  exists: u32,
  orientation: vec4f,
}

var<uniform> anchor: array<vec4i, 2>; // A point near the origin, and how many metres it is from that
var<storage, read_write> transforms: array<Transform>;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let body = first_item(group) + lane;
  if (frame.first_body + body < frame.spares) {
    let pose = pose_at(frame.first_body + body);
    let position = metres_between(anchor[0].xyz, pose.position) + bitcast<vec3f>(anchor[1].xyz) + select(vec3f(), pose.lag.xyz, pose.presence == AWAY);
    transforms[body] = Transform(position, u32(pose.presence != ABSENT), pose.orientation);
  }
}
