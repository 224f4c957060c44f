// For a kernel that moves solids. It cannot also read where they are.
#include "gpu/table.wgsl"

var<table, write> poses;

fn set_pose(shape: u32, pose: Pose) {
  let row = POSE_ROWS * shape;
  store_ints(poses, row, vec4i(pose.position, 0));
  store_floats(poses, row + 1u, pose.orientation);
  store_words(poses, row + 2u, vec4u(bitcast<vec3u>(pose.velocity), pose.presence));
  store_floats(poses, row + 3u, vec4f(pose.spin, 0.0));
  store_floats(poses, row + 4u, pose.lag);
}
