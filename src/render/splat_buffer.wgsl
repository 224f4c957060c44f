// Reads a strip of what "render/stamp.wgsl" wrote.
#include "render/planes.wgsl"

var<uniform> strip: Strip;
var<storage, read> splats: array<vec2u>;
var<plane, write> result;

fn pixel_in_strip(index: u32) -> vec2i {
  let width = u32(projection.size.x);
  return vec2i(i32(index % width), strip.first_row + i32(index / width));
}

fn splat_depth(words: vec2u) -> f32 {
  return select(NOTHING, depth_of(words.x >> 8u), words.x != 0u);
}
