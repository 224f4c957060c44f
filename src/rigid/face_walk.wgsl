// A walk over the faces of a mesh that may meet a convex shape in this step.
#include "collision/search.wgsl"
#include "rigid/separating_axis.wgsl"

struct FaceWalk {
  bvh: Bvh,
  origin: vec3i,   // In the mesh's own axes, as are the next two
  centre: vec3f,   // m from there, of a box round the shape's path
  axes: mat3x3f,
  half: vec3f,
  node: u32,
  faces: vec2u,    // Those of the leaf that are left
  passes: u32,     // Faces to pass over before the next that is this lane's
  lanes: u32,
}

// The shape moves by `travel`. Of every `lanes` faces, this walk takes number `lane`.
fn walk_near(mesh: u32, origin: vec3i, convex: Convex, travel: vec3f, reach: f32, lane: u32, lanes: u32) -> FaceWalk {
  var axes = convex.axes;
  var half = convex.size;
  if (convex.form == TRIANGLES_FORM) {
    let normal = triangle_normal(convex);
    let along = direction_of(convex.axes[1] - convex.axes[0]);
    axes = mat3x3f(along, cross(normal, along), normal);
    half = max(abs(convex.axes[0] * axes), max(abs(convex.axes[1] * axes), abs(convex.axes[2] * axes)));
  }
  let back = transpose(axes_of_turn(pose_at(mesh).orientation));
  return FaceWalk(shape_at(mesh).bvh, local_point(mesh, origin), back * (convex.centre + 0.5 * travel), back * axes,
                  half + 0.5 * abs(travel * axes) + convex.radius + reach, ROOT, vec2u(), lane, lanes);
}

fn magnitudes(matrix: mat3x3f) -> mat3x3f {
  return mat3x3f(abs(matrix[0]), abs(matrix[1]), abs(matrix[2]));
}

fn may_meet_node(walk: FaceWalk) -> bool {
  let row = box_row(walk.bvh, walk.node);
  let low = metres_between(walk.origin, load_ints(surface_boxes, row).xyz) - walk.centre;
  let high = metres_between(walk.origin, load_ints(surface_boxes, row + 1u).xyz) - walk.centre;
  let sizes = magnitudes(walk.axes);
  return all(max(low, -high) <= sizes * walk.half) && all(abs((0.5 * (low + high)) * walk.axes) <= walk.half + (0.5 * (high - low)) * sizes);
}

fn may_meet_face(walk: FaceWalk, face: u32) -> bool {
  let corners = transpose(walk.axes) * (corners_from(face, walk.origin) - mat3x3f(walk.centre, walk.centre, walk.centre));
  return all(max(min(corners[0], min(corners[1], corners[2])), -max(corners[0], max(corners[1], corners[2]))) <= walk.half);
}

const NO_FACE = 0xFFFFFFFFu;

fn next_face(walk: ptr<function, FaceWalk>) -> u32 {
  var face = NO_FACE;
  while (face == NO_FACE && (walk.faces.x < walk.faces.y || is_in_bvh(walk.bvh, walk.node))) {
    if (walk.faces.x + walk.passes < walk.faces.y) {
      let own = walk.faces.x + walk.passes;
      walk.faces.x = own + 1u;
      walk.passes = walk.lanes - 1u;
      face = select(NO_FACE, own, may_meet_face(*walk, own));
    } else if (walk.faces.x < walk.faces.y) {
      walk.passes -= walk.faces.y - walk.faces.x;
      walk.faces = vec2u();
    } else if (!may_meet_node(*walk)) {
      walk.node = node_after(walk.node);
    } else if (is_leaf(walk.bvh, walk.node)) {
      walk.faces = faces_of(walk.bvh, walk.node);
      walk.node = node_after(walk.node);
    } else {
      walk.node *= 4u;
    }
  }
  return face;
}
