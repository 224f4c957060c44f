// The triangles round a cloth's vertex. Each has two rows of `corners`: the next two vertices and the face,
// counted from this vertex, with stiffness times area; and the gradients of the face's second and third
// barycentric weights along warp and weft. Vertices with like surroundings share their rows.
#include "deformable/nodes.wgsl"

var<table> corners;

struct Corner {
  face: u32,
  place: u32,  // Of this vertex in the face
  weight: f32, // J
  first: vec3f, // m, from the face's first vertex to its second
  second: vec3f, // And to its third
}

// The edge to a neighbouring vertex. A corner shares one with the corner before it, which saves a load.
struct Spoke {
  offset: i32,
  vector: vec3i,
}

// All three vertices see the same bits, so that their forces add up to nothing.
fn corner_at(last: ptr<function, Spoke>, row: u32, node: u32, point: vec3i) -> Corner {
  let words = load_ints(corners, row);
  var a = last.vector;
  if (words.x != last.offset) {
    a = point_of(u32(i32(node) + words.x)) - point;
  }
  let b = point_of(u32(i32(node) + words.y)) - point;
  *last = Spoke(words.y, b);
  let place = u32(words.z & 3);
  let first = select(select(b - a, -b, place == 1u), a, place == 0u);
  let second = select(select(-a, a - b, place == 1u), b, place == 0u);
  return Corner(u32(2 * i32(node) + (words.z >> 2u)), place, bitcast<f32>(words.w), vec3f(first) * frame.unit, vec3f(second) * frame.unit);
}
