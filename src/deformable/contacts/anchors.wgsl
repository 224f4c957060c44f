// Notes where a node and its point of contact are as an interval begins. Here `points` are the latter.
#include "deformable/nodes.wgsl"

var<table> true_points;
var<table, write> anchors; // The points of contact, and then the nodes if there are soft bodies

fn set_anchor(node: u32) {
  store_ints(anchors, node, vec4i(point_of(node), 0));
  if (counts.cloth_end < counts.surface_end) {
    store_ints(anchors, counts.paired_end + node, load_ints(true_points, node));
  }
}
