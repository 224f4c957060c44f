// Puts each rigid collider that moves where its motion has it.
// Also binds: frame, keyframes, time_step, trajectories
#include "gpu/dispatch.wgsl"
#include "rigid/trajectory.wgsl"

var<uniform> shapes: array<CollisionShape, MAX_SHAPES>;
var<storage, read_write> poses: array<Pose>;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let shape = first_item(group) + lane;
  if (shape >= frame.first_body) {
    return;
  }
  if ((shapes[shape].roles & MOVES) == 0u || shapes[shape].kind == DEFORMING) {
    return;
  }
  let trajectory = trajectories[shape];
  let state = state_on(trajectory);
  let lever = rotated(state.orientation, trajectory.lever);
  let period = vec3f(frame.period) * frame.unit;
  let shift = state.shift - period * floor(state.shift / max(period, vec3f(1e-9)));
  poses[shape] = Pose(moved_by(trajectory.pivot, shift + lever), state.orientation, state.velocity + cross(state.spin, lever), state.spin, vec4f());
}
