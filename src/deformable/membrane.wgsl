// Stretch and shear. With u and v the images of warp and weft, the energy per area is
//   k ((|u| - 1)^2 + (|v| - 1)^2) / 2 + G cos^2(u, v) / 2,
// which grows no stiffer with strain, so that one substep is stable at any.
#include "deformable/corners.wgsl"

// Past Euler's load a thread buckles between two vertices. Without this, irregular meshes lock in bending.
const BUCKLED_STIFFNESS = 0.1;

fn elastic_force(node: u32, point: vec3i, header: vec4u) -> vec3f {
  let shear_ratio = materials[header.w].shear_ratio;
  let buckling_strain = materials[header.w].buckling_strain;
  var force = vec3f();
  let end = header.x + 2u * links_in(header.y);
  var spoke = Spoke();
  for (var row = header.x; row < end; row += 2u) {
    let corner = corner_at(&spoke, row, node, point);
    let gradients = load_floats(corners, row + 1u);
    let u = corner.first * gradients.x + corner.second * gradients.z;
    let v = corner.first * gradients.y + corner.second * gradients.w;
    let squares = max(vec2f(dot(u, u), dot(v, v)), vec2f(1e-12));
    let inverses = inverseSqrt(squares);
    let strains = (squares - 1.0) / (squares * inverses + 1.0);
    let tensions = mix(max(strains, vec2f(-buckling_strain)), strains, BUCKLED_STIFFNESS);
    let cosine = dot(u, v) * inverses.x * inverses.y;
    // An angle between short threads would be ever stiffer.
    let shear = shear_ratio * cosine * min(1.0, 1.5 * min(squares.x, squares.y));
    let along = (tensions - shear * cosine * inverses) * inverses;
    let across = shear * inverses.x * inverses.y;
    let own = select(select(gradients.zw, gradients.xy, corner.place == 1u), -gradients.xy - gradients.zw, corner.place == 0u);
    force -= corner.weight * (u * (along.x * own.x + across * own.y) + v * (along.y * own.y + across * own.x));
  }
  return force;
}
