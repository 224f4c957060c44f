// A BVH needs no pointers and no stack. The root is node 1, the children of n are 4n to 4n + 3, and leaves
// hold four faces each, from the left. A walk goes:
//   var node = ROOT;
//   while (is_in_tree(BVH, node)) {
//     if (its box is of no interest) { node = node_after(node); }
//     else if (!is_leaf(BVH, node)) { node *= 4u; }
//     else { visit faces_of(BVH, node); node = node_after(node); }
//   }
#include "gpu/table.wgsl"

const ROOT = 1u;

// The first node at the same depth.
fn level_of(node: u32) -> u32 {
  return 1u << firstLeadingBit(node);
}

fn first_face_under(bvh: Bvh, node: u32) -> u32 {
  return (node - level_of(node)) << (2u * bvh.depth + 2u - firstLeadingBit(node));
}

fn is_in_bvh(bvh: Bvh, node: u32) -> bool {
  return node != ROOT + 1u && first_face_under(bvh, node) < bvh.faces;
}

fn is_leaf(bvh: Bvh, node: u32) -> bool {
  return node >= 1u << (2u * bvh.depth);
}

// How many of the four from a first child on have faces.
fn siblings_from(bvh: Bvh, first: u32) -> u32 {
  return min(1u + ((bvh.faces - 1u - first_face_under(bvh, first)) >> (2u * bvh.depth + 2u - firstLeadingBit(first))), 4u);
}

// The next that is not below it.
fn node_after(node: u32) -> u32 {
  return (node + 1u) >> (countTrailingZeros(node + 1u) & ~1u);
}

// From x up to y.
fn faces_of(bvh: Bvh, leaf: u32) -> vec2u {
  let first = first_face_under(bvh, leaf);
  return bvh.first_face + vec2u(first, min(first + 4u, bvh.faces));
}

// Of its box's least corner; the greatest follows. Levels are stored one after another.
fn box_row(bvh: Bvh, node: u32) -> u32 {
  return 2u * (bvh.first_box + node - 1u - ((level_of(node) - 1u) & 0xAAAAAAAAu));
}

// In units, and 0 inside it.
fn squared_distance_to_box(boxes: Table, bvh: Bvh, node: u32, point: vec3i) -> f32 {
  let row = box_row(bvh, node);
  let gaps = vec3f(max(max(load_ints(boxes, row).xyz - point, point - load_ints(boxes, row + 1u).xyz), vec3i()));
  return dot(gaps, gaps);
}
