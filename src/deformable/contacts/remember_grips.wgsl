// After an interval, notes the friction of the contacts that bear a load, so that what rests on a slope does not creep. A row has two,
// each a key and a grip, and a key of 0 ends the list. It also clears `rounds`, with the count of touching nodes.
// Also binds: anchors, counts, frame, materials, points, rounds, schedule, time_step, traits, velocities
#include "deformable/contacts/touch.wgsl"
#include "deformable/contacts/zones.wgsl"

var<table> contact_nodes;
var<table> contact_frames;
var<table, write> grips;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let node = first_item(group) + lane;
  if (time_step.dt == 0.0 || node >= counts.paired_end) {
    return;
  }
  if (node == 0u) {
    atomicStore(&rounds.failures, 0u);
    atomicStore(&rounds.crowd, 0u);
    atomicStore(&rounds.straying, 0u);
    atomicStore(&rounds.touching, 0u);
  }
  var count = 0u;
  var waiting = vec2u();
  for (var slot = 0u; slot < MAX_LISTED; slot++) {
    let words = load_words(contact_frames, slot_row(node, slot));
    if (words.w == 0u) {
      break;
    }
    let contact = listed_in(load_words(contact_nodes, slot_row(node, slot)), words);
    let touch = touch_of(contact);
    if (touch.overlap <= 0.0) {
      continue;
    }
    let most = max(contact.friction * touch.overlap, 1e-20);
    let entry = vec2u(key_of(contact.pair), packed_grip(touch.slip / max(length(touch.slip), most)));
    if (count % 2u == 1u) {
      store_words(grips, slot_row(node, count / 2u), vec4u(waiting, entry));
    }
    waiting = select(entry, vec2u(), count % 2u == 1u);
    count++;
  }
  if (count < MAX_LISTED) {
    store_words(grips, slot_row(node, count / 2u), vec4u(waiting, 0u, 0u));
  }
}
