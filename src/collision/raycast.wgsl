// Finds where a ray first meets a collider or a body. One workgroup shares the shapes.
// Also binds: body_grid, frame, poses, shapes, surface_boxes, surface_faces, surface_points, surface_velocities
#include "collision/query.wgsl"

var<uniform> ray: array<vec4i, 2>; // Its start, and its way in m
var<storage, read_write> hit: array<vec4f, 2>; // The normal with the share of the way, and 1 + the shape

var<workgroup> least_share: atomic<u32>;
var<workgroup> least_shape: atomic<u32>;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(local_invocation_index) lane: u32) {
  if (lane == 0u) {
    atomicStore(&least_share, bitcast<u32>(2.0f));
    atomicStore(&least_shape, NO_SHAPE);
  }
  workgroupBarrier(); // Both are set before anyone lowers them.
  let way = bitcast<vec3f>(ray[1].xyz);
  var first = Crossings(0, 2.0, 0u);
  var crossed = NO_SHAPE;
  for (var shape = lane; shape < frame.first_wall; shape += WORKGROUP_SIZE) {
    if (has_role(shape, RIGID) && is_present(shape)) {
      let crossing = first_crossing_of_shape(shape, ray[0].xyz, way);
      if (crossing.share < first.share) {
        first = crossing;
        crossed = shape;
      }
    }
  }
  atomicMin(&least_share, bitcast<u32>(abs(first.share)));
  workgroupBarrier(); // The least share is known.
  if (atomicLoad(&least_share) == bitcast<u32>(abs(first.share))) {
    atomicMin(&least_shape, crossed);
  }
  workgroupBarrier(); // Of the shapes that tie, the first is known.
  if (crossed != NO_SHAPE && crossed == atomicLoad(&least_shape)) {
    hit = array(vec4f(crossing_at(crossed, first, ray[0].xyz, way).contact.normal, first.share), vec4f(f32(crossed + 1u)));
  }
}
