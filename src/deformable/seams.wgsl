// A stitch is a thread as stiff as its cloth, which draws two vertices together at an even pace.
#include "deformable/age.wgsl"

const SEWING_TIME = 1.0; // s

var<table> stitches; // Twice, for a vertex: the other, which is itself for none, and the distance at the start

fn seam_force(node: u32, material: u32) -> vec3f {
  let row = load_words(stitches, node);
  let left = saturate(1.0 - age_of(node) / SEWING_TIME);
  var force = vec3f();
  for (var each = 0u; each < 4u; each += 2u) {
    let way = metres_between(point_of(node), point_of(row[each]));
    force += max(1.0 - left * bitcast<f32>(row[each + 1u]) / max(length(way), 1e-20), 0.0) * way;
  }
  return materials[material].stretch_stiffness * force;
}
