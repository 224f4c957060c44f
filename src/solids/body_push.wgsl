// Adds each contact's impulse to both of its bodies. Friction is a spring that slips (Cundall & Strack 1979);
// only a feeler's nearest contact remembers how far its springs are drawn out.
#include "solids/body_contact.wgsl"
#include "solids/body_inertia.wgsl"

var<table> felt;
var<table> old_grips;
var<table, write> grips; // m; the spring of friction, with the cushion

const GRIP_STIFFNESS = 0.15;
const GRIP_DAMPING = 0.6;

// The speed along a direction that a unit impulse there gives the figure's share for one contact.
fn give(figure: u32, arm: vec3f, direction: vec3f) -> f32 {
  if (figures[figure].inverse_mass == 0.0) {
    return 0.0;
  }
  let moment = cross(arm, direction);
  let turning = dot(moment, spin_of_momentum(figure, poses[figure].orientation, moment));
  return max(load_of(2u * figure + 1u).w, 1.0) * figures[figure].inverse_mass * (1.0 + turning);
}

fn push_on(figure: u32, arm: vec3f, impulse: vec3f) {
  let inverse_mass = figures[figure].inverse_mass;
  if (inverse_mass > 0.0) {
    add_load(2u * figure, vec4f(impulse * inverse_mass, 0.0));
    add_load(2u * figure + 1u, vec4f(cross(arm, impulse) * inverse_mass, 0.0));
  }
}

// Returns its new grip.
fn resolve(touch: Touch, old_grip: vec4f) -> vec4f {
  let contact = contact_at(touch, old_grip.w);
  if (contact.push <= 0.0) {
    return vec4f(vec3f(), contact.cushion);
  }
  let other_arm = arm_to_touch(touch, point);
  let pressing = contact.push / (give(body, contact.arm, touch.normal) + give(touch.figure, other_arm, touch.normal));
  let sliding = contact.velocity - dot(contact.velocity, touch.normal) * touch.normal;
  let grip = old_grip.xyz - dot(old_grip.xyz, touch.normal) * touch.normal + sliding * time_step.dt;
  let wanted = GRIP_STIFFNESS * grip / frame.longest_step + GRIP_DAMPING * sliding;
  let along = wanted / max(length(wanted), 1e-15);
  let holding = length(wanted) / (give(body, contact.arm, along) + give(touch.figure, other_arm, along));
  let rubbing = min(holding, sqrt(figures[body].friction * figures[touch.figure].friction) * pressing);
  let impulse = (pressing * touch.normal - rubbing * along) * (time_step.dt / frame.longest_step);
  push_on(body, contact.arm, impulse);
  push_on(touch.figure, other_arm, -impulse);
  return vec4f(grip * select(1.0, rubbing / holding, rubbing < holding), contact.cushion);
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let index = first_item(group) + lane;
  if (!take_feeler(index)) {
    return;
  }
  unpack_touches(load_words(felt, index), point);
  var grip = vec4f();
  for (var found = 0u; found < touch_count; found++) {
    let is_nearest = f32(found == 0u);
    grip += is_nearest * resolve(touches[found], is_nearest * load_floats(old_grips, index));
  }
  store_floats(grips, index, grip);
}
