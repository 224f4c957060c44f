// A nudge in one word, which is positive and grows with its length. The greatest that a node is sent therefore wins, in any order.
#include "deformable/contacts/octahedron.wgsl"

// The length, in m, is rounded up to eight bits.
fn nudge_word(direction: vec3f, size: f32) -> i32 {
  return i32(((bitcast<u32>(size) & 0x7FFF0000u) + 0x10000u) | pack4x8snorm(vec4f(flattened(direction), 0.0, 0.0)));
}

fn nudge_in(word: i32) -> vec3f {
  return bitcast<f32>(word & 0x7FFF0000) * unflattened(unpack4x8snorm(u32(word)).xy);
}
