// After a round that failed, gives each node the leader or else the nudge that it was sent, and the end that goes with it.
// Also binds: counts, frame, materials, points, rounds, schedule, time_step, velocities
#include "deformable/contacts/nudge.wgsl"
#include "deformable/contacts/zones.wgsl"

@dynamic var<uniform> rounds_done: vec4u;
var<uniform> span: vec4u; // The first node, the end, and the first of the inbox
var<storage, read_write> inbox: array<vec4i>;
var<table> starts;
var<table> ends;
var<table, write> next_ends;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let node = span.x + first_item(group) + lane;
  if (time_step.dt == 0.0 || node >= span.y || !has_failed(rounds_done.x)) {
    return;
  }
  var end = load_ints(ends, node);
  let sent = u32(inbox[node - span.z].x);
  let nudge = inbox[node - span.z].y;
  inbox[node - span.z] = vec4i();
  if (sent != 0u || end.w > 0) {
    var leader = min(leader_in(node, end.w), counts.paired_end - sent);
    for (var hop = 0; hop < 4; hop++) {
      leader = leader_in(leader, load_ints(ends, leader).w);
    }
    end = vec4i(load_ints(starts, node).xyz + load_ints(ends, leader).xyz - load_ints(starts, leader).xyz, i32(leader + 1u));
  } else if (nudge != 0) {
    end = vec4i(end.xyz + whole_units(nudge_in(nudge)), NUDGED);
  }
  if (end.w != 0) {
    note_straying(end.xyz, point_of(node));
  }
  store_ints(next_ends, node, end);
}
