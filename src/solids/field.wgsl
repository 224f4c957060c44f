// Samples the signed distance to figure 0 for a run of cells.
#include "gpu/dispatch.wgsl"
#include "solids/rays.wgsl"

var<uniform> job: FieldJob;
var<storage, read_write> distances: array<f32>;

// To some face that is not far, found by always taking the nearest box.
fn rough_distance(point: vec3i) -> f32 {
  let tree = figures[0].tree;
  let local = local_point(0u, point);
  var node = ROOT;
  while (!is_leaf(tree, node)) {
    var least = 1e38;
    let first = 4u * node;
    for (var child = first; child < first + 4u && is_in_tree(tree, child); child++) {
      let squared = squared_distance_to_box(surface_boxes, tree, child, local);
      node = select(node, child, squared < least);
      least = min(least, squared);
    }
  }
  return touch_face(0u, faces_of(tree, node).x, corners_from(faces_of(tree, node).x, local)).distance;
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let item = first_item(group) + lane;
  if (item >= arrayLength(&distances)) {
    return;
  }
  let index = job.first + item;
  let cell = vec3u(index % job.cells.x, index / job.cells.x % job.cells.y, index / job.cells.x / job.cells.y);
  let point = moved_by(vec3i(), (vec3f(cell) + 0.5) * job.cell_size);
  var radius = job.band;
  if (figures[0].form > SPHERE) {
    radius = min(radius, rough_distance(point));
  }
  let distance = min(abs(nearest_on_figure(0u, point, radius).distance), job.band);
  distances[item] = select(distance, -distance, is_in_solid(point, RIGID));
}
