// The stress solve of thick materials. It takes the implicit step
//
//   rho (u - u*) / t = div (s - p I),   div u = 0,   |s| = Y + K |2 D(u)|^n where the material flows, and |s| <= Y elsewhere,
//
// in which the yield stress Y of grains rises with the pressure. The unknown is the stress, as in Daviet and
// Bertails-Descoubes (2016). The iteration is that of Chambolle and Pock (2011), with their diagonal steps: it raises the stress
// by the strain that is left, and returns it to the law. The velocity follows a running mean of the stress, which is what the
// fields hold. Stresses count as pressures do; see "fluid/flip/model.wgsl".
//
// A cell has four nodes. The first three are its low edges along x, y and z, which hold the shear across the other two axes
// (Harlow & Welch 1965). The fourth is its centre, with the normal stresses and the pressure.
#include "fluid/flip/model.wgsl"
#include "space/grid/tile.wgsl"

const NO_LIMIT = 1e30;

fn edge_of(pair: u32) -> u32 {
  return select(1u, pair, THREE_DIMENSIONS);
}

// Two floats with 8 bits of mantissa each.
fn pack_short(low: vec4f, high: vec4f) -> vec4u {
  return ((bitcast<vec4u>(low) + 0x8000u) >> vec4u(16u)) | ((bitcast<vec4u>(high) + 0x8000u) & vec4u(0xFFFF0000u));
}

fn low_shorts(words: vec4u) -> vec4f {
  return bitcast<vec4f>(words << vec4u(16u));
}

fn high_shorts(words: vec4u) -> vec4f {
  return bitcast<vec4f>(words & vec4u(0xFFFF0000u));
}

// A cell's three faces, as the stress solve sees them. The velocity of a face is the mean over its open and its solid parts.
struct Faces {
  mobility: vec3f,      // Of that mean, under a difference of stress; 0 unless the face touches liquid
  solid: vec3f,         // The share that a solid takes
  is_known: vec3<bool>, // Whether it touches liquid or is solid, and is not air
  is_held: vec3<bool>,  // By a nozzle, at the velocity that it has without any stress
}

fn pack_faces(faces: Faces) -> vec4u {
  let flags = dot(vec3u(faces.is_known) + 8u * vec3u(faces.is_held), vec3u(1u, 2u, 4u));
  return vec4u(bitcast<vec3u>(faces.mobility), pack4x8unorm(vec4f(faces.solid, 0.0)) | (flags << 24u));
}

fn unpack_faces(words: vec4u) -> Faces {
  let flags = vec3u(words.w) >> vec3u(24u, 25u, 26u);
  return Faces(bitcast<vec3f>(words.xyz), unpack4x8unorm(words.w).xyz, (flags & vec3u(1u)) != vec3u(), (flags & vec3u(8u)) != vec3u());
}
