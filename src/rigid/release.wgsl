// Takes a body out of its contacts, and wakes what it touched. If it is absent, its joints let go too.
// Also binds: frame, joints, poses, settings
#include "collision/pose_table.wgsl"
#include "rigid/joint_table.wgsl"
#include "rigid/manifold.wgsl"
#include "rigid/step.wgsl"

var<uniform> released: u32;
var<storage, read> status: RigidStatusView;
var<storage, read_write> forces: array<array<vec4f, FORCE_ROWS>>;
var<storage, read_write> joint_states: array<array<vec4f, JOINT_STATE_ROWS>>;
var<table> kept;
var<table, write> body_states;

fn wake(shape: u32) {
  if (is_body(shape)) {
    store_floats(body_states, shape - frame.first_body, vec4f());
  }
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let first = first_item(group) + lane;
  if (first == 0u) {
    wake(released);
  }
  for (var manifold = first; manifold < status.kept; manifold += items_in_dispatch(group)) {
    let header = header_in(kept, manifold);
    if (header.a == released || header.b == released) {
      forces[manifold] = array<vec4f, FORCE_ROWS>();
      wake(header.a ^ header.b ^ released);
    }
  }
  for (var index = first; index < select(0u, settings.joints, is_absent(released)); index += items_in_dispatch(group)) {
    let joint = joint_at(index);
    if (joint.a == released || joint.b == released) {
      joint_states[2u * index] = array<vec4f, JOINT_STATE_ROWS>();
      wake(joint.a ^ joint.b ^ released);
    }
  }
}
