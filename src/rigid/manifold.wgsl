// A manifold is up to four points at which a body, a, touches another solid, b. A pair with a mesh may have several.
// Its rows are a header of three, two for each point, and the forces with which its step begins.
#include "gpu/table.wgsl"

const POINT_ROW = 3u;
const FORCE_ROW = POINT_ROW + 2u * POINTS;

struct Header {
  a: u32,
  b: u32,
  number: u32, // Among those of the pair
  count: u32,
  colour: u32, // SHARED for none
  friction: f32,
}

fn pack_header(header: Header) -> vec4u {
  return vec4u(header.a, header.b, header.number | (header.count << 8u) | (header.colour << 16u), bitcast<u32>(header.friction));
}

fn header_in(table: Table, manifold: u32) -> Header {
  let words = load_words(table, MANIFOLD_ROWS * manifold);
  return Header(words.x, words.y, words.z & 255u, (words.z >> 8u) & 255u, words.z >> 16u, bitcast<f32>(words.w));
}

// Where the search for a manifold begins in the directory, a hash table with linear probing.
fn first_entry(a: u32, b: u32, number: u32) -> u32 {
  let hash = a * 0x9E3779B1u + b * 0x85EBCA77u + number * 0xC2B2AE3Du;
  return hash ^ (hash >> 15u);
}
