// Finds what each sample point touches, and counts each body's contacts.
// Also binds: frame, load_window, loads, poses, sample_rows, samples, shapes, surface_boxes, surface_faces,
//   surface_points, surface_velocities, time_step
#include "rigid/contact.wgsl"

var<table> friction_springs;
var<table, write> old_friction_springs;
var<table, write> found_contacts;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let index = first_item(group) + lane;
  if (!has_sample(index)) {
    return;
  }
  let sample = sample_at(index);
  let speed = length(poses[sample.body].velocity + cross(poses[sample.body].spin, arm_from(sample.body, sample.point)));
  var contacts = Contacts();
  find_contacts(&contacts, sample.point, sample.radius + 20.0 * sample.skin + DAMPING / samples.stiffness * speed * frame.longest_step, RIGID, sample.body, MAX_CONTACTS);
  let spring = load_floats(friction_springs, index);
  for (var found = 0u; found < contacts.count; found++) {
    if (body_contact_at(sample, contacts.items[found], f32(found == 0u) * spring.w).push > 0.0) {
      add_load(2u * sample.body + 1u, vec4f(0.0, 0.0, 0.0, 1.0));
      if (shapes[contacts.items[found].shape].inverse_mass > 0.0) {
        add_load(2u * contacts.items[found].shape + 1u, vec4f(0.0, 0.0, 0.0, 1.0));
      }
    }
  }
  store_words(found_contacts, index, pack_contacts(&contacts));
  store_floats(old_friction_springs, index, spring);
}
