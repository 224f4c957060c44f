// Adds each contact's impulse to both of its bodies. Friction is a spring that slips (Cundall & Strack 1979);
// only a sample point's nearest contact remembers how far its springs are drawn out.
// Also binds: frame, inertias, load_window, loads, poses, sample_rows, samples, shapes, surface_boxes, surface_faces,
//   surface_points, surface_velocities, time_step
#include "rigid/contact.wgsl"
#include "rigid/inertia.wgsl"

var<table> found_contacts;
var<table> old_friction_springs;
var<table, write> friction_springs; // m; the spring of friction, with the cushion

const FRICTION_STIFFNESS = 0.15;
const FRICTION_DAMPING = 0.6;

// The speed along a direction that a unit impulse there gives the shape's share for one contact.
fn inverse_effective_mass(shape: u32, arm: vec3f, direction: vec3f) -> f32 {
  if (shapes[shape].inverse_mass == 0.0) {
    return 0.0;
  }
  let moment = cross(arm, direction);
  let turning = dot(moment, spin_of_momentum(shape, poses[shape].orientation, moment));
  return max(load_of(2u * shape + 1u).w, 1.0) * shapes[shape].inverse_mass * (1.0 + turning);
}

fn apply_contact_impulse(shape: u32, arm: vec3f, impulse: vec3f) {
  let inverse_mass = shapes[shape].inverse_mass;
  if (inverse_mass > 0.0) {
    apply_rigid_impulse(shape, arm, Impulse(impulse, 0.0), inverse_mass);
  }
}

// Returns the new state of its springs.
fn resolve(sample: Sample, contact: Contact, old_spring: vec4f) -> vec4f {
  let response = body_contact_at(sample, contact, old_spring.w);
  if (response.push <= 0.0) {
    return vec4f(vec3f(), response.cushion);
  }
  let other_arm = arm_to_contact(contact, sample.point);
  let normal_impulse = response.push / (inverse_effective_mass(sample.body, response.arm, contact.normal) + inverse_effective_mass(contact.shape, other_arm, contact.normal));
  let sliding = response.velocity - dot(response.velocity, contact.normal) * contact.normal;
  let spring = old_spring.xyz - dot(old_spring.xyz, contact.normal) * contact.normal + sliding * time_step.dt;
  let wanted = FRICTION_STIFFNESS * spring / frame.longest_step + FRICTION_DAMPING * sliding;
  let along = wanted / max(length(wanted), 1e-15);
  let sticking = length(wanted) / (inverse_effective_mass(sample.body, response.arm, along) + inverse_effective_mass(contact.shape, other_arm, along));
  let friction = min(sticking, sqrt(shapes[sample.body].friction * shapes[contact.shape].friction) * normal_impulse);
  let impulse = (normal_impulse * contact.normal - friction * along) * (time_step.dt / frame.longest_step);
  apply_contact_impulse(sample.body, response.arm, impulse);
  apply_contact_impulse(contact.shape, other_arm, -impulse);
  return vec4f(spring * select(1.0, friction / sticking, friction < sticking), response.cushion);
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let index = first_item(group) + lane;
  if (!has_sample(index)) {
    return;
  }
  let sample = sample_at(index);
  var contacts = Contacts();
  unpack_contacts(&contacts, load_words(found_contacts, index), sample.point);
  var spring = vec4f();
  for (var found = 0u; found < contacts.count; found++) {
    let is_nearest = f32(found == 0u);
    spring += is_nearest * resolve(sample, contacts.items[found], is_nearest * load_floats(old_friction_springs, index));
  }
  store_floats(friction_springs, index, spring);
}
