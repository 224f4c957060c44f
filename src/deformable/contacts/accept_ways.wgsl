// Moves what is shown, if a round has passed, and writes what the search for contacts goes by.
// Also binds: anchors, counts, frame, materials, points, rounds, schedule, time_step, true_points, velocities
#include "deformable/contacts/anchors.wgsl"
#include "deformable/contacts/zones.wgsl"

var<table> starts;
var<table> ends;
var<table> next_ends;
var<table, write> setbacks;
var<table, write> shown_points;
var<table, write> later_points;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let node = first_item(group) + lane;
  if (time_step.dt == 0.0 || node >= counts.paired_end) {
    return;
  }
  let failures = countOneBits(atomicLoad(&rounds.failures));
  var end = load_ints(ends, node);
  if (failures % 2u == 1u) {
    end = load_ints(next_ends, node);
  }
  var shown = vec4i(end.xyz, 0);
  if (failures == ROUNDS) {
    shown = vec4i(load_ints(starts, node).xyz, max(end.w, 0));
  }
  let point = vec4i(point_of(node), 0);
  store_ints(setbacks, node, shown - point);
  set_anchor(node);
  store_ints(shown_points, node, shown);
  store_ints(later_points, node, point + vec4i(whole_units(velocity_of(node) * schedule.interval), 0));
}
