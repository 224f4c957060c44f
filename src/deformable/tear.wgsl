// Tears the faces that are stretched too far in any direction. A face's first vertex looks after it.
// Also binds: corners, counts, frame, materials, points, schedule, time_step, velocities
#include "deformable/corners.wgsl"

var<table> nodes;
var<table, write> tears;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let node = first_item(group) + lane;
  if (time_step.dt == 0.0 || node >= counts.cloth_end) {
    return;
  }
  let fixed = load_words(nodes, node);
  let limit = 1.0 + materials[fixed.w].tear_strain;
  var spoke = Spoke();
  for (var row = fixed.x; limit > 1.0 && row < fixed.x + 2u * links_in(fixed.y); row += 2u) {
    let corner = corner_at(&spoke, row, node, point_of(node));
    let gradients = load_floats(corners, row + 1u);
    let u = corner.first * gradients.x + corner.second * gradients.z;
    let v = corner.first * gradients.y + corner.second * gradients.w;
    // The greater eigenvalue of the right Cauchy-Green tensor.
    let square = 0.5 * (dot(u, u) + dot(v, v) + length(vec2f(dot(u, u) - dot(v, v), 2.0 * dot(u, v))));
    if (corner.place == 0u && square > limit * limit) {
      store_words(tears, corner.face, vec4u(1u, 0u, 0u, 0u));
      store_words(tears, counts.faces + fixed.w, vec4u(1u, 0u, 0u, 0u));
    }
  }
}
