// Sends each node the impulses of its contacts in a substep. A contact is a damped spring. A node's mass is split among its
// contacts (Tonge et al. 2012), so that all of them together are stable.
// Also binds: anchors, counts, frame, inbox, materials, points, rounds, schedule, span, time_step, traits, velocities
#include "deformable/contacts/inbox.wgsl"
#include "deformable/contacts/inbox_format.wgsl"
#include "deformable/contacts/touch.wgsl"
#include "deformable/contacts/zones.wgsl"

@dynamic var<uniform> substeps_done: vec4u; // In this interval
var<table> touching;
var<table> contact_nodes;
var<table> contact_frames;

// The shares of the overlap and of the closing speed that a contact takes away in a substep.
const SPRING = 0.25;
const DASHPOT = 0.4;

fn press(contact: Listed) {
  var touch = touch_of(contact);
  // A whole interval's growth at once would throw the sides apart.
  if (contact.is_growing) {
    touch.overlap -= full_thickness_of(contact.pair, touch.weights) / GROWING_TIME * (interval() - f32(substeps_done.x + 1u) * substep());
  }
  // In two substeps nothing closes by more than this.
  if (touch.overlap < -3.0 * schedule.speed * schedule.substep) {
    return;
  }
  let ends = contact.pair.nodes;
  let weights = touch.weights;
  let moving = mat4x4f(load_floats(velocities, ends.x), load_floats(velocities, ends.y), load_floats(velocities, ends.z), load_floats(velocities, ends.w));
  let mobilities = transpose(moving)[3];
  let velocity = (moving * weights).xyz;
  let parting = dot(velocity, touch.normal);
  let rate = SPRING / schedule.substep;
  // However deep it starts, a contact must not throw its sides much faster than anything else moves.
  let push = min(rate * min(touch.overlap, 2.0 * contact.thickness), schedule.speed) - DASHPOT * parting;
  // It counts among the sharers a substep before it pushes.
  if (push - SPRING * min(parting, 0.0) + 0.02 * rate * contact.thickness <= 0.0 || dot(abs(weights), mobilities) == 0.0) {
    return;
  }
  let drag = -rate * touch.slip - DASHPOT * (velocity - parting * touch.normal);
  let change = max(push, 0.0) * (touch.normal + drag * min(1.0 / max(push, 1e-20), contact.friction / max(length(drag), 1e-20)));
  // Those that are found already overlapping have not been counted yet, and would each push as if it were alone.
  let is_counted = !contact.is_sudden || substeps_done.x > 0u || touch.overlap <= 0.0;
  let impulse = f32(is_counted) * substep() / schedule.substep * change / dot(abs(weights), mobilities);
  for (var corner = 0u; corner < 4u; corner++) {
    if (is_in_window(ends[corner]) && mobilities[corner] * weights[corner] != 0.0) {
      let words = words_of(Pressed(weights[corner] * mobilities[corner] * impulse, abs(weights[corner]), vec3f(touch.overlap) > YIELDS * contact.thickness));
#for word ROW_WORDS
      atomicAdd(&inbox[ends[corner] - span.z][word], words[word]);
#end
    }
  }
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  // Each contact has a lane, so that a node with many does not keep the GPU waiting.
  let nodes = select(atomicLoad(&rounds.touching), 0u, time_step.dt == 0.0);
  for (var item = first_item(group) + lane; item < MAX_LISTED * nodes; item += items_in_dispatch(group)) {
    let row = slot_row(load_words(touching, item % nodes).x, item / nodes);
    let words = load_words(contact_frames, row);
    if (words.w != 0u) {
      press(listed_in(load_words(contact_nodes, row), words));
    }
  }
}
