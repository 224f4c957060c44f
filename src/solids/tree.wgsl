// A tree needs no pointers and no stack. The root is node 1, the children of n are 4n to 4n + 3, and leaves
// hold four faces each, from the left. A walk goes:
//   var node = ROOT;
//   while (is_in_tree(tree, node)) {
//     if (its box is of no interest) { node = node_after(node); }
//     else if (!is_leaf(tree, node)) { node *= 4u; }
//     else { visit faces_of(tree, node); node = node_after(node); }
//   }
#include "gpu/table.wgsl"

const ROOT = 1u;

// The first node at the same depth.
fn level_of(node: u32) -> u32 {
  return 1u << firstLeadingBit(node);
}

fn first_face_under(tree: Tree, node: u32) -> u32 {
  return (node - level_of(node)) << (2u * tree.depth + 2u - firstLeadingBit(node));
}

fn is_in_tree(tree: Tree, node: u32) -> bool {
  return node != ROOT + 1u && first_face_under(tree, node) < tree.faces;
}

fn is_leaf(tree: Tree, node: u32) -> bool {
  return node >= 1u << (2u * tree.depth);
}

// How many of the four from a first child on have faces.
fn siblings_from(tree: Tree, first: u32) -> u32 {
  return min(1u + ((tree.faces - 1u - first_face_under(tree, first)) >> (2u * tree.depth + 2u - firstLeadingBit(first))), 4u);
}

// The next that is not below it.
fn node_after(node: u32) -> u32 {
  return (node + 1u) >> (countTrailingZeros(node + 1u) & ~1u);
}

// From x up to y.
fn faces_of(tree: Tree, leaf: u32) -> vec2u {
  let first = first_face_under(tree, leaf);
  return tree.first_face + vec2u(first, min(first + 4u, tree.faces));
}

// Of its box's least corner; the greatest follows. Levels are stored one after another.
fn box_row(tree: Tree, node: u32) -> u32 {
  return 2u * (tree.first_box + node - 1u - ((level_of(node) - 1u) & 0xAAAAAAAAu));
}

// In units, and 0 inside it.
fn squared_distance_to_box(boxes: Table, tree: Tree, node: u32, point: vec3i) -> f32 {
  let row = box_row(tree, node);
  let gaps = vec3f(max(max(load_ints(boxes, row).xyz - point, point - load_ints(boxes, row + 1u).xyz), vec3i()));
  return dot(gaps, gaps);
}
