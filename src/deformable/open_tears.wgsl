// Lets water and particles through the faces that have torn, by shrinking each to a point.
// Also binds: counts, frame, materials, points, schedule, time_step, velocities
#include "deformable/nodes.wgsl"

var<uniform> torn_span: vec4u; // The first row of `surface_faces`, and the faces of soft bodies that come before the cloths'
var<table> whole_faces;
var<table> tears;
var<table, write> surface_faces;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let item = first_item(group) + lane;
  if (item >= torn_span.y + counts.faces) {
    return;
  }
  let row = load_words(whole_faces, item);
  if (row.w >= torn_span.y && load_words(tears, max(row.w, torn_span.y) - torn_span.y).x != 0u) {
    store_words(surface_faces, torn_span.x + item, row.xxxw);
  }
}
