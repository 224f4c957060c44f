// What the two words of each plane hold. The first is always the depth.
#include "gpu/dispatch.wgsl"
#include "render/projection.wgsl"

var<uniform> stage: Stage;

// The sphere is folded onto an octahedron, and that onto a square: 21 bits.
fn pack_normal(normal: vec3f) -> u32 {
  let flat = normal.xy / max(abs(normal.x) + abs(normal.y) + abs(normal.z), 1e-20);
  let folded = select(flat, (1.0 - abs(flat.yx)) * select(vec2f(-1.0), vec2f(1.0), flat >= vec2f()), normal.z < 0.0);
  let code = vec2u(vec2f(1023.0, 511.0) * (folded + 1.0) + 0.5);
  return code.x | (code.y << 11u);
}

fn unpack_normal(word: u32) -> vec3f {
  let flat = vec2f(vec2u(word & 2047u, (word >> 11u) & 1023u)) / vec2f(1023.0, 511.0) - 1.0;
  let z = 1.0 - abs(flat.x) - abs(flat.y);
  return normalize(vec3f(flat - sign(flat) * max(-z, 0.0), z));
}

// `opaque`: the nearest thing that is not a water surface.
struct Opaque {
  depth: f32,
  normal: vec3f,
  material: u32, // The kind above 8 bits of shade
}

fn pack_opaque(seen: Opaque) -> vec4u {
  return vec4u(bitcast<u32>(seen.depth), pack_normal(seen.normal) | (seen.material << 21u), 0u, 0u);
}

fn unpack_opaque(words: vec4u) -> Opaque {
  return Opaque(bitcast<f32>(words.x), unpack_normal(words.y), words.y >> 21u);
}

// `water`: its nearest surface.
struct Water {
  depth: f32,
  thickness: f32, // Spacings
  speed: f32,     // From 0 to 1
  broken: f32,    // How little of what is around it belongs to the same surface
}

fn pack_water(seen: Water) -> vec4u {
  let rest = pack2x16float(vec2f(min(seen.thickness, 65000.0), 0.0)) | pack4x8unorm(vec4f(0.0, 0.0, seen.speed, seen.broken));
  return vec4u(bitcast<u32>(seen.depth), rest, 0u, 0u);
}

fn unpack_water(words: vec4u) -> Water {
  let bytes = unpack4x8unorm(words.y);
  return Water(bitcast<f32>(words.x), unpack2x16float(words.y & 0xFFFFu).x, bytes.z, bytes.w);
}

// `lit`: radiance up to 4, as three square roots of 10 bits. In it and in the finished picture, whose second
// word is sRGB, the depth's last three bits are the kind.
fn pack_radiance(radiance: vec3f) -> u32 {
  let code = vec3u(sqrt(saturate(radiance / 4.0)) * 1023.0 + 0.5);
  return code.r | (code.g << 10u) | (code.b << 20u);
}

fn unpack_radiance(word: u32) -> vec3f {
  let root = vec3f((vec3u(word) >> vec3u(0u, 10u, 20u)) & vec3u(1023u)) / 1023.0;
  return 4.0 * root * root;
}

fn depth_with_kind(depth: f32, kind: u32) -> u32 {
  return (bitcast<u32>(depth) & ~7u) | kind;
}

fn is_sky(depth: f32) -> bool {
  return depth > 0.5 * NOTHING;
}

// Points k of `count` fill the unit disc evenly: each is the golden angle on from the last.
fn spiral(k: i32, count: i32, turn: f32, shift: f32) -> vec2f {
  let angle = 2.39996 * f32(k) + turn;
  return sqrt((f32(k) + shift) / f32(count)) * vec2f(cos(angle), sin(angle));
}
