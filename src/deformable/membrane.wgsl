// Stretch and shear. With u and v the images of warp and weft, the energy per area is
//   k ((|u| - 1)^2 + (|v| - 1)^2) / 2 + G cos^2(u, v) / 2,
// which grows no stiffer with strain.
#include "deformable/corners.wgsl"
#include "deformable/symmetric.wgsl"
#include "deformable/tears.wgsl"

// Past Euler's load a thread buckles between two vertices. Without this, irregular meshes lock in bending.
const BUCKLED_STIFFNESS = 0.1;

// Adds a bound on the vertex's own block of the Hessian to `stiffness`.
fn elastic_force(node: u32, header: vec4u, stiffness: ptr<function, Symmetric>) -> vec3f {
  let point = point_of(node);
  let shear_ratio = materials[header.w].shear_ratio;
  let buckling_strain = materials[header.w].buckling_strain;
  var force = vec3f();
  let end = header.x + 2u * links_in(header.y);
  var spoke = Spoke();
  for (var row = header.x; row < end; row += 2u) {
    let corner = corner_at(&spoke, row, node, point);
    let weight = select(corner.weight, 0.0, is_torn(header.w, corner.face));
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
    force -= weight * (u * (along.x * own.x + across * own.y) + v * (along.y * own.y + across * own.x));
    *stiffness = with_square(*stiffness, weight * own.x * own.x, u * inverses.x);
    *stiffness = with_square(*stiffness, weight * own.y * own.y, v * inverses.y);
    *stiffness = with_square(*stiffness, weight * shear_ratio, u * (inverses.x * own.y) + v * (inverses.y * own.x));
    // Tension resists a turn of the face.
    stiffness.diagonal += weight * dot(max(along, vec2f()) + abs(across), own * own);
  }
  return force;
}
