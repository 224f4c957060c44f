// The contacts that a node has listed for an interval. Each has a row of `contact_nodes`, and one of `contact_frames`, which is
// zeros after the last. Its normal tells the two sides apart, and friction ties the points at its shares.
#include "deformable/contacts/pair.wgsl"

var<table> anchors; // See "deformable/contacts/anchors.wgsl"

struct Listed {
  pair: Pair,
  shares: vec2f,
  normal: vec3f,
  is_square: bool, // Whether it pushes along the normal of the face or the edges, and not between the closest points
  thickness: f32, // m, that it keeps
  friction: f32,
  grip: vec3f,    // The friction force as it began, as a share of the most that it could bear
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

// The normal is a point of an octahedron (Cigolle et al. 2014).
fn folded(point: vec2f) -> vec2f {
  return (1.0 - abs(point.yx)) * select(vec2f(-1.0), vec2f(1.0), point >= vec2f());
}

fn frame_word(contact: Listed, grip: u32) -> vec4u {
  let point = contact.normal / dot(abs(contact.normal), vec3f(1.0));
  let rounded = (bitcast<vec2u>(vec2f(contact.thickness, contact.friction)) + 0x8000u) >> vec2u(16u);
  return vec4u(pack2x16unorm(contact.shares), pack2x16snorm(select(folded(point.xy), point.xy, point.z >= 0.0)), grip | (u32(contact.is_square) << 31u), (rounded.x << 16u) | rounded.y);
}

fn listed_in(nodes: vec4u, words: vec4u) -> Listed {
  let point = unpack2x16snorm(words.y);
  let height = 1.0 - abs(point.x) - abs(point.y);
  let grip = vec3f(bitcast<vec3i>(words.zzz << vec3u(22u, 12u, 2u)) >> vec3u(22u)) / 511.0;
  return Listed(Pair(nodes & vec4u(~EDGES_BIT), nodes.x >= EDGES_BIT), unpack2x16unorm(words.x), normalize(vec3f(select(folded(point), point, height >= 0.0), height)), words.z >= 1u << 31u,
                bitcast<f32>(words.w & 0xFFFF0000u), bitcast<f32>(words.w << 16u), grip);
}

// How a contact stands now.
struct Touch {
  weights: vec4f,
  normal: vec3f,
  overlap: f32, // m; far below 0 once the two sides have slid or turned past each other
  slip: vec3f,  // m. Friction is a spring as stiff as the contact (Cundall & Strack 1979), and this is its stretch
}

fn touch_of(contact: Listed) -> Touch {
  let first = corners_in(anchors, contact.pair);
  var now = corners_in(points, contact.pair);
  if (counts.cloth_end < counts.surface_end) {
    now += first - corners_in(anchors, Pair(contact.pair.nodes + counts.paired_end, false));
  }
  let closest = closest_of(contact.pair, now);
  let weights = weights_for(contact.pair, closest.shares);
  let way = now * weights;
  let line = select(closest.normal, closest.across, contact.is_square);
  let cosine = dot(line, contact.normal);
  let normal = select(line, -line, cosine < 0.0);
  let gap = dot(way, normal);
  let is_lost = abs(cosine) < 0.3 || distance(way, gap * normal) > 0.5 * contact.thickness;

  let tied = weights_for(contact.pair, contact.shares);
  let slip = contact.grip * contact.friction * max(contact.thickness - dot(first * tied, contact.normal), 0.0) + (now - first) * tied;
  return Touch(weights, normal, select(contact.thickness - gap, -1e9, is_lost), slip - dot(slip, normal) * normal);
}
