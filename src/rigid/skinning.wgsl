// Poses the points of an animated collider by linear blend skinning, and then applies its motion.
// Also binds: frame, keyframes, time_step, trajectories
#include "gpu/dispatch.wgsl"
#include "rigid/trajectory.wgsl"

var<uniform> skin: Skin;
var<table> skin_rows;  // For each point: where it rests, its joints and their weights
var<table> joint_rows; // The three rows of each joint's matrix, pose by pose. They lead to metres from the pivot
var<table, write> surface_points;
var<table, write> surface_velocities;

fn skinned(point: u32, pose: u32) -> vec3f {
  let rest = load_floats(skin_rows, 3u * point);
  let joints = load_words(skin_rows, 3u * point + 1u);
  let weights = load_floats(skin_rows, 3u * point + 2u);
  var sum = vec3f();
  for (var index = 0; index < 4; index++) {
    let row = 3u * (pose * skin.joints + joints[index]);
    sum += weights[index] * (rest * mat3x4f(load_floats(joint_rows, row), load_floats(joint_rows, row + 1u), load_floats(joint_rows, row + 2u)));
  }
  return sum;
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let point = first_item(group) + lane;
  if (point >= skin.points) {
    return;
  }
  let last = f32(skin.poses - 1u);
  let elapsed = time_step.end_time * skin.rate;
  let frame_now = clamp(select(elapsed, elapsed - last * floor(elapsed / max(last, 1.0)), skin.loops != 0u), 0.0, last);
  let before = skinned(point, u32(frame_now));
  let way = skinned(point, min(u32(frame_now) + 1u, skin.poses - 1u)) - before;

  let trajectory = trajectories[skin.shape];
  let state = state_on(trajectory);
  let lever = rotated(state.orientation, before + fract(frame_now) * way);
  let velocity = state.velocity + cross(state.spin, lever) + rotated(state.orientation, way * skin.rate);
  store_ints(surface_points, skin.first_point + point, vec4i(moved_by(trajectory.pivot, state.shift + lever), 0));
  store_floats(surface_velocities, skin.first_point + point, vec4f(velocity, 0.0));
}
