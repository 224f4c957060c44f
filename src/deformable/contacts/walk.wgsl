// A walk over the stars that one may meet:
//   var walk = walk_round(star, straying);
//   while (next_star(&walk)) { ... walk.other ... }
// The fourth words of a star's box are its cone's half angle and axis; see "deformable/contacts/sweep.wgsl".
#include "collision/bvh.wgsl"
#include "deformable/contacts/stars.wgsl"

var<uniform> bvh: Bvh;
var<table> boxes;
var<table> leaves;
var<table> star_boxes; // All the low corners, and then all the high ones
var<table> star_normals; // A proxy's points outwards, as it did at rest

struct Walk {
  star: Star,
  low: vec3i,
  high: vec3i,
  cone: vec4f,
  node: u32,    // Of the BVH
  faces: vec2u, // That are left in its last leaf
  other: u32,
}

// A star that strays from its box, by up to so many units, may face any way.
fn walk_round(star: Star, straying: i32) -> Walk {
  let low = load_ints(star_boxes, star.node);
  let high = load_ints(star_boxes, counts.paired_end + star.node);
  return Walk(star, low.xyz - straying, high.xyz + straying, cone_in(low, high) + vec4f(0.0, 0.0, 0.0, select(0.0, NO_CONE, straying > 0)), ROOT, vec2u(), 0u);
}

fn cone_in(low: vec4i, high: vec4i) -> vec4f {
  return vec4f(unpack4x8snorm(bitcast<u32>(high.w)).xyz, bitcast<f32>(low.w));
}

// A surface cannot meet itself unless it turns right round (Volino & Magnenat-Thalmann 1994), or brings together what lay apart.
const WIDEST_TURN = 2.4;
const CONTRACTED = 0.55;

fn may_meet(star: Star, cone: vec4f, other: u32, other_cone: vec4f) -> bool {
  let rest = load_ints(rest_points, other);
  if (u32(rest.w) % MAX_MATERIALS != star.material) {
    return true;
  }
  let at_rest = vec3f(rest.xyz - star.rest);
  let is_contracted = length(vec3f(point_of(other) - point_of(star.node))) < CONTRACTED * length(at_rest);
  let turn = acos(clamp(dot(cone.xyz, other_cone.xyz), -1.0, 1.0)) + cone.w + other_cone.w;
  if (other == star.node || materials[star.material].meets_itself == 0u || (!is_contracted && (turn < WIDEST_TURN || other >= counts.cloth_end))) {
    return false;
  }
  if (other < counts.cloth_end) {
    return true;
  }
  // Two near parts of a skin with the body between them are kept apart by that.
  let sides = vec2f(dot(at_rest, load_floats(star_normals, star.node).xyz), -dot(at_rest, load_floats(star_normals, other).xyz));
  return all(sides > vec2f(0.2 * length(at_rest))) || length(at_rest) * frame.unit > 8.0 * length(materials[star.material].cell_size);
}

fn next_star(walk: ptr<function, Walk>) -> bool {
  var node = walk.node;
  var faces = walk.faces;
  var is_found = false;
  while (!is_found && (faces.x < faces.y || is_in_bvh(bvh, node))) {
    // With a loop for each, lanes that walk apart meet again for the work on a leaf.
    while (faces.x == faces.y && is_in_bvh(bvh, node)) {
      let row = box_row(bvh, node);
      let meets = all((load_ints(boxes, row).xyz <= walk.high) & (load_ints(boxes, row + 1u).xyz >= walk.low));
      if (meets && is_leaf(bvh, node)) {
        faces = faces_of(bvh, node);
      }
      node = select(node_after(node), 4u * node, meets && !is_leaf(bvh, node));
    }
    for (; !is_found && faces.x < faces.y; faces.x++) {
      let other = load_words(leaves, faces.x).x;
      let low = load_ints(star_boxes, other);
      let high = load_ints(star_boxes, counts.paired_end + other);
      if (all((low.xyz <= walk.high) & (high.xyz >= walk.low))) {
        walk.other = other;
        is_found = may_meet(walk.star, walk.cone, other, cone_in(low, high));
      }
    }
  }
  walk.node = node;
  walk.faces = faces;
  return is_found;
}
