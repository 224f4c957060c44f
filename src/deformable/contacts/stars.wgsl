// A node's star is the node, the edges to its later neighbours, and the faces of which it is the first vertex. So each edge and
// each face is in one star. A row of `stars` has, counted from the node, the other end of an edge and the third vertex of a face
// or 0; and counted from twice the node, the faces on both sides of the edge. Like stars share their rows.
#include "deformable/contacts/pair.wgsl"
#include "deformable/tears.wgsl"
#include "deformable/traits.wgsl"

var<table> stars;
var<table> rest_points; // With the material, the marks, and the number of its rows of `stars`
// Zeros, unless pieces have been added to a running world. Then it has the way from a node's rest point to where it was as the
// last one came, and the marks that are not as the scene has them.
var<table> joinings;

const NO_CONE = 4.0; // A half angle that leaves out no way

struct Star {
  node: u32,
  rest: vec3i,
  material: u32,
  marks: u32,
  first: u32,
  rays: u32,
}

fn marks_of(node: u32) -> u32 {
  return load_words(rest_points, node).w ^ load_words(joinings, node).w;
}

fn star_of(node: u32) -> Star {
  let rest = load_ints(rest_points, node);
  let word = u32(rest.w);
  return Star(node, rest.xyz, word % MAX_MATERIALS, marks_of(node), traits_of(node).star, word >> RAYS_SHIFT);
}

// The other end of the edge, and the third vertex of the face. Where there is none, it is the node itself.
fn ray_of(star: Star, index: u32) -> vec2u {
  if (index >= star.rays) {
    return vec2u(star.node);
  }
  let row = load_ints(stars, star.first + index);
  let faces = vec2u(2 * i32(star.node) + row.zw);
  let is_lost = is_torn(star.material, faces.x);
  return select(vec2u(i32(star.node) + row.xy), vec2u(star.node), vec2(is_lost && is_torn(star.material, faces.y), is_lost));
}

// Of two stars' rays. One past the last stands for the node itself, which meets the other's face. Neighbours are no pair, and
// neither are parts that start tangled; the first node is then NO_NODE.
const NO_NODE = 0xFFFFFFFFu;

fn pair_of(one: Star, one_index: u32, other: Star, other_index: u32) -> Pair {
  let a = ray_of(one, one_index);
  let b = ray_of(other, other_index);
  var pair = Pair(vec4u(one.node, a.x, other.node, b.x), true);
  var exists = a.x != one.node && b.x != other.node && all(pair.nodes.xxyy != pair.nodes.zwzw);
  if (one_index == one.rays || other_index == other.rays) {
    pair = Pair(select(vec4u(other.node, one.node, a), vec4u(one.node, other.node, b), one_index == one.rays), false);
    exists = pair.nodes.y != pair.nodes.w && all(pair.nodes.xxx != pair.nodes.yzw);
  }
  if (exists && (one.marks & other.marks & NEAR_TANGLE) != 0u) {
    let marks = vec4(marks_of(pair.nodes.x), marks_of(pair.nodes.y), marks_of(pair.nodes.z), marks_of(pair.nodes.w));
    let tangled = (marks & vec4(select(CROSSED, TANGLED, one.material == other.material))) != vec4u();
    exists = !((tangled.x || (tangled.y && pair.is_edges)) && (any(tangled.zw) || (tangled.y && !pair.is_edges)));
  }
  pair.nodes.x = select(NO_NODE, pair.nodes.x, exists);
  return pair;
}

// The least and the greatest height of a star's points along a normal, in units from a point.
fn heights_of(table: Table, star: Star, origin: vec3i, normal: vec3f) -> vec2f {
  var heights = vec2f(dot(vec3f(load_ints(table, star.node).xyz - origin), normal));
  for (var index = 0u; index < star.rays; index++) {
    let height = dot(vec3f(load_ints(table, ray_of(star, index).x).xyz - origin), normal);
    heights = vec2f(min(heights.x, height), max(heights.y, height));
  }
  return heights;
}

// A slab round a star, which moves with its node from the points of one table to those of another.
struct Sheath {
  normal: vec3f,
  start: vec3i,
  end: vec3i,
  heights: vec4f,
}

fn sheath_of(star: Star, normal: vec3f, starts: Table, ends: Table) -> Sheath {
  let start = load_ints(starts, star.node).xyz;
  let end = load_ints(ends, star.node).xyz;
  return Sheath(normal, start, end, vec4f(heights_of(starts, star, start, normal), heights_of(ends, star, end, normal)));
}

// In m: another star keeps at least so far from it, all the way.
fn clearance_of(sheath: Sheath, other: Star, starts: Table, ends: Table) -> f32 {
  let heights = vec4f(heights_of(starts, other, sheath.start, sheath.normal), heights_of(ends, other, sheath.end, sheath.normal));
  let above = heights.xz - sheath.heights.yw;
  let below = sheath.heights.xz - heights.yw;
  return frame.unit * max(min(above.x, above.y), min(below.x, below.y));
}

// m, by which a node may come nearer to another than their velocities foretell.
fn slack_of(node: u32) -> f32 {
  return 0.5 * traits_of(node).radius + 0.25 * length(velocity_of(node)) * schedule.interval;
}

// Whether any of its points is nudged or in a zone; see "deformable/contacts/zones.wgsl".
fn is_diverted(star: Star, ends: Table) -> bool {
  var zones = 0;
  for (var index = 0u; index <= star.rays; index++) {
    zones |= load_ints(ends, ray_of(star, index).x).w;
  }
  return zones != 0;
}
