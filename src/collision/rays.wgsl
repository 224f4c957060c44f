// Straight lines through the triangles of a shape.
#include "geometry/convex.wgsl"
#include "collision/nearest.wgsl"

struct Crossings {
  winding: i32, // Those that leave through a face, less those that enter
  share: f32,   // Of the ray, to the first; above 1 for none
  face: u32,
}

// `ray` is in metres. Faces that meet at an edge work it out alike, so no ray slips between them.
fn crossings_of(shape: u32, start: vec3i, ray: vec3f) -> Crossings {
  var found = Crossings(0, 2.0, 0u);
  let bvh = shape_at(shape).bvh;
  let local = local_point(shape, start);
  let local_ray = rotated_back(pose_at(shape).orientation, ray);
  let slopes = 1.0 / select(local_ray, vec3f(1e-20), abs(local_ray) < vec3f(1e-20));
  var node = ROOT;
  while (is_in_bvh(bvh, node)) {
    let row = box_row(bvh, node);
    let low = metres_between(local, load_ints(surface_boxes, row).xyz - 1) * slopes;
    let high = metres_between(local, load_ints(surface_boxes, row + 1u).xyz + 1) * slopes;
    let enter = min(low, high);
    let leave = max(low, high);
    if (max(max(enter.x, enter.y), max(enter.z, 0.0)) > 1.00001 * min(min(leave.x, leave.y), min(leave.z, 1.0))) {
      node = node_after(node);
    } else if (!is_leaf(bvh, node)) {
      node *= 4u;
    } else {
      let faces = faces_of(bvh, node);
      for (var face = faces.x; face < faces.y; face++) {
        let c = corners_from(face, local);
        let sides = local_ray * mat3x3f(cross(c[1] + c[2], c[2] - c[1]), cross(c[2] + c[0], c[0] - c[2]), cross(c[0] + c[1], c[1] - c[0]));
        let normal = cross(c[1] - c[0], c[2] - c[0]);
        let facing = dot(normal, local_ray);
        if (facing != 0.0 && (all(sides >= vec3f()) || all(sides <= vec3f()))) {
          let share = dot(normal, c[0]) / facing;
          if (share >= 0.0 && share <= 1.0) {
            found.winding += select(0, i32(sign(facing)), load_words(surface_faces, face).w < shape_at(shape).enclosing_faces);
            found.face = select(found.face, face, share < found.share);
            found.share = min(found.share, share);
          }
        }
      }
      node = node_after(node);
    }
  }
  return found;
}

// For a shape of any form; only a mesh has a winding. A ray from inside a box or a sphere meets it at once.
fn first_crossing_of_shape(shape: u32, start: vec3i, ray: vec3f) -> Crossings {
  if (shape_at(shape).kind > SPHERE) {
    return crossings_of(shape, start, ray);
  }
  let local = vec3f(local_point(shape, start)) * frame.unit;
  let is_sphere = shape_at(shape).kind == SPHERE;
  let size = select(shape_at(shape).half_size, vec3f(), is_sphere);
  let span = span_along(Gaps(-size - local, local - size), select(0.0, shape_at(shape).half_size.x, is_sphere),
                        nonzero(rotated_back(pose_at(shape).orientation, ray)));
  return Crossings(0, select(2.0, max(span.x, 0.0), max(span.x, 0.0) <= min(span.y, 1.0)), 0u);
}

// Of six rays from a point, how many say that it is inside a mesh. They are askew, to miss its edges,
// but so little that they leave a tall cup by its mouth.
fn votes_for_inside(shape: u32, point: vec3i) -> u32 {
  let bvh = shape_at(shape).bvh;
  if (squared_distance_to_box(surface_boxes, bvh, ROOT, local_point(shape, point)) > 0.0) {
    return 0u;
  }
  let row = box_row(bvh, ROOT);
  let size = metres_between(load_ints(surface_boxes, row).xyz, load_ints(surface_boxes, row + 1u).xyz);
  var ray = 2.0 * length(size) * vec3f(1.0, 0.00113, 0.00314) * frame.axes;
  var votes = 0u;
  for (var direction = 0; direction < 6; direction++) {
    ray = select(-ray.zxy, vec3f(ray.z, 0.0, -ray.x), frame.axes.y == 0.0);
    votes += u32(crossings_of(shape, point, ray).winding > 0);
  }
  return votes;
}

// A volume or a sink may have holes.
fn is_in_region(shape: u32, point: vec3i) -> bool {
  return votes_for_inside(shape, point) >= 4u;
}

fn is_in_shape(shape: u32, point: vec3i) -> bool {
  if (shape_at(shape).kind <= SPHERE) {
    return contact_with_box_or_sphere(shape, point).distance < 0.0;
  }
  return votes_for_inside(shape, point) == 6u;
}

// Whether a filled shape with one of the roles holds the point. What is open to a side is a vessel.
fn is_in_solid(point: vec3i, roles: u32) -> bool {
  var near = shapes_near(point, 0.0, frame.first_wall);
  while (next_shape(&near)) {
    if (!has_role(near.shape, roles) || !has_role(near.shape, FILLED)) {
      continue;
    }
    if (is_in_shape(near.shape, point)) {
      return true;
    }
  }
  return false;
}
