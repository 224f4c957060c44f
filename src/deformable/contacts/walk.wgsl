// A walk over the stars that one may meet:
//   var walk = walk_round(star, straying);
//   while (next_star(&walk)) { ... walk.other ... }
// The fourth words of a star's box are its cone's half angle and axis; see "deformable/contacts/sweep.wgsl".
#include "collision/trail.wgsl"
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
  trail: Trail, // Only nodes that meet the box are left to try
  four: vec4u,  // The stars of the last leaf
  left: u32,    // A bit for each of those that meets the box, and has not been tried
  other: u32,
}

// A star that strays from its box, by up to so many units, may face any way.
fn walk_round(star: Star, straying: i32) -> Walk {
  let low = load_ints(star_boxes, star.node);
  let high = load_ints(star_boxes, counts.paired_end + star.node);
  return Walk(star, low.xyz - straying, high.xyz + straying, cone_in(low, high) + vec4f(0.0, 0.0, 0.0, select(0.0, NO_CONE, straying > 0)), trail_to_root(), vec4u(), 0u, 0u);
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

fn meets_box(walk: Walk, table: Table, low_row: u32, high_row: u32) -> bool {
  return all((load_ints(table, low_row).xyz <= walk.high) & (load_ints(table, high_row).xyz >= walk.low));
}

// Returns the next leaf that meets the box, or 0. It looks at four boxes at a time, since it mostly waits for memory. With a loop of its
// own, lanes that walk apart meet again for the work on a leaf.
fn next_leaf_met(walk: ptr<function, Walk>) -> u32 {
  var trail = walk.trail;
  var leaf = 0u;
  while (leaf == 0u && has_untried(trail)) {
    trail = backtracked(trail);
    let node = first_child(trail) + firstTrailingBit(trail.untried.x);
    trail.untried.x &= trail.untried.x - 1u;
    if (is_leaf(bvh, node)) {
      leaf = node;
    } else {
      let row = box_row(bvh, 4u * node);
      var met = 0u;
#for branch BRANCHES
      met |= u32(meets_box(*walk, boxes, row + 2u * branch, row + 2u * branch + 1u)) << branch;
#end
      trail = descended(trail, bvh, node, met);
    }
  }
  walk.trail = trail;
  return leaf;
}

fn next_star(walk: ptr<function, Walk>) -> bool {
  var is_found = false;
  while (!is_found && (walk.left != 0u || has_untried(walk.trail))) {
    if (walk.left == 0u) {
      let leaf = next_leaf_met(walk);
      if (leaf != 0u) {
        let faces = faces_of(bvh, leaf);
        var four = vec4u();
        var met = 0u;
#for branch BRANCHES
        four[branch] = load_words(leaves, min(faces.x + branch, faces.y - 1u)).x;
        met |= u32(meets_box(*walk, star_boxes, four[branch], counts.paired_end + four[branch])) << branch;
#end
        walk.four = four;
        walk.left = extractBits(met, 0u, faces.y - faces.x);
      }
    }
    while (!is_found && walk.left != 0u) {
      let other = dot(walk.four, vec4u(vec4u(firstTrailingBit(walk.left)) == vec4u(0u, 1u, 2u, 3u)));
      walk.left &= walk.left - 1u;
      walk.other = other;
      is_found = may_meet(walk.star, walk.cone, other, cone_in(load_ints(star_boxes, other), load_ints(star_boxes, counts.paired_end + other)));
    }
  }
  return is_found;
}
