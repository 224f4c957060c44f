// Fits the boxes of one level of a tree. A table cannot be read while it is written, so each level also goes to
// a scratch table, from which the level above is fitted.
#include "gpu/dispatch.wgsl"
#include "solids/tree.wgsl"

var<uniform> job: FitJob;
var<table> faces;
var<table> points;
var<table> level_below;
var<table, write> this_level;
var<table, write> boxes;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let place = first_item(group) + lane;
  let node = job.level + place;
  if (place >= job.level || first_face_under(job.tree, node) >= job.tree.faces) {
    return;
  }
  var low = vec4i(i32(FARTHEST_POINT));
  var high = -low;
  if (is_leaf(job.tree, node)) {
    let range = faces_of(job.tree, node);
    for (var face = range.x; face < range.y; face++) {
      let rows = load_words(faces, face);
      let a = load_ints(points, rows.x);
      let b = load_ints(points, rows.y);
      let c = load_ints(points, rows.z);
      let kept = vec4i(-1, -1, -1, 3);
      low = min(min(low, a & kept), min(b & kept, c & kept));
      high = max(max(high, a), max(b, c));
    }
  } else {
    for (var child = 0u; child < 4u; child++) {
      if (first_face_under(job.tree, 4u * node + child) < job.tree.faces) {
        low = min(low, load_ints(level_below, 2u * (4u * place + child)));
        high = max(high, load_ints(level_below, 2u * (4u * place + child) + 1u));
      }
    }
  }
  store_ints(this_level, 2u * place, low);
  store_ints(this_level, 2u * place + 1u, high);
  store_ints(boxes, box_row(job.tree, node), low);
  store_ints(boxes, box_row(job.tree, node) + 1u, high);
}
