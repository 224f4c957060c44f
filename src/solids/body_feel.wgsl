// Finds what each feeler touches, and counts each body's contacts.
#include "solids/body_contact.wgsl"

var<table> grips;
var<table, write> old_grips;
var<table, write> felt;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let index = first_item(group) + lane;
  if (!take_feeler(index)) {
    return;
  }
  let speed = length(poses[body].velocity + cross(poses[body].spin, arm_from(body, point)));
  find_touches(point, radius + 20.0 * skin + DAMPING / feelers.stiffness * speed * frame.longest_step, RIGID, body, MAX_TOUCHES);
  let grip = load_floats(grips, index);
  for (var found = 0u; found < touch_count; found++) {
    if (contact_at(touches[found], f32(found == 0u) * grip.w).push > 0.0) {
      add_load(2u * body + 1u, vec4f(0.0, 0.0, 0.0, 1.0));
      if (figures[touches[found].figure].inverse_mass > 0.0) {
        add_load(2u * touches[found].figure + 1u, vec4f(0.0, 0.0, 0.0, 1.0));
      }
    }
  }
  store_words(felt, index, packed_touches());
  store_floats(old_grips, index, grip);
}
