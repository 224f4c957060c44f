// The contacts that a node has listed for an interval. Each has a row of `contact_nodes`, and one of `contact_frames`, which is
// zeros after the last. Its normal tells the two sides apart, and friction ties the points at its shares.
#include "deformable/contacts/octahedron.wgsl"
#include "deformable/contacts/pair.wgsl"
#include "deformable/traits.wgsl"

struct Listed {
  pair: Pair,
  shares: vec2f,
  normal: vec3f,
  is_square: bool, // Whether it pushes along the normal of the face or the edges, and not between the closest points
  thickness: f32, // m, that it keeps
  friction: f32,
  grip: vec3f,    // The friction force as it began, as a share of the most that it could bear
  is_sudden: bool, // Whether its node was touching nothing as the last interval ended
  is_growing: bool, // Whether it reaches that thickness only as the interval ends
}

// m, that two sides keep once they have grown to it.
fn full_thickness_of(pair: Pair, weights: vec4f) -> f32 {
  return dot(abs(weights), vec4f(traits_of(pair.nodes.x).radius, traits_of(pair.nodes.y).radius, traits_of(pair.nodes.z).radius, traits_of(pair.nodes.w).radius));
}

const EDGES_BIT = 0x80000000u;

fn slot_row(node: u32, slot: u32) -> u32 {
  return slot * counts.paired_end + node;
}

fn nodes_word(pair: Pair) -> vec4u {
  return pair.nodes | vec4u(select(0u, EDGES_BIT, pair.is_edges), 0u, 0u, 0u);
}

// For finding a contact again in the next interval.
fn key_of(pair: Pair) -> u32 {
  return dot(nodes_word(pair), vec4u(0x9E3779B1u, 0x85EBCA77u, 0xC2B2AE3Du, 0x27D4EB2Fu)) | 1u;
}

fn packed_grip(grip: vec3f) -> u32 {
  return dot(vec3u(vec3i(round(511.0 * clamp(grip, vec3f(-1.0), vec3f(1.0))))) & vec3u(1023u), vec3u(1u, 1u << 10u, 1u << 20u));
}

fn frame_word(contact: Listed, grip: u32) -> vec4u {
  let rounded = (bitcast<vec2u>(vec2f(contact.thickness, contact.friction)) + 0x8000u) >> vec2u(16u);
  return vec4u(pack2x16unorm(contact.shares), pack2x16snorm(flattened(contact.normal)), grip | (u32(contact.is_sudden) << 30u) | (u32(contact.is_square) << 31u), (u32(contact.is_growing) << 31u) | (rounded.x << 16u) | rounded.y);
}

fn listed_in(nodes: vec4u, words: vec4u) -> Listed {
  let grip = vec3f(bitcast<vec3i>(words.zzz << vec3u(22u, 12u, 2u)) >> vec3u(22u)) / 511.0;
  return Listed(Pair(nodes & vec4u(~EDGES_BIT), nodes.x >= EDGES_BIT), unpack2x16unorm(words.x), unflattened(unpack2x16snorm(words.y)), words.z >= 1u << 31u,
                bitcast<f32>(words.w & 0x7FFF0000u), bitcast<f32>(words.w << 16u), grip, (words.z & (1u << 30u)) != 0u, words.w >= 1u << 31u);
}
