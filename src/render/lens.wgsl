// Points, pixels and depths; see lens.hpp.
var<uniform> lens: Lens;

const NOTHING = 1e30f; // The depth of the sky

// Pixels to a metre.
fn scale_at(seen: Lens, depth: f32) -> f32 {
  return seen.focal / select(1.0, depth, seen.has_perspective != 0u);
}

// Metres to the right, downwards and ahead.
fn seen_from(seen: Lens, vector: vec3f) -> vec3f {
  return vec3f(dot(vector, seen.right), -dot(vector, seen.up), dot(vector, seen.forward));
}

// The pixel, and the depth.
fn project(seen: Lens, point: vec3f) -> vec3f {
  let local = seen_from(seen, point - seen.eye);
  return vec3f(0.5 * seen.size + local.xy * scale_at(seen, local.z), local.z);
}

fn point_at(pixel: vec2i, depth: f32) -> vec3f {
  let aside = (vec2f(pixel) + 0.5 - 0.5 * lens.size) / scale_at(lens, depth);
  return lens.eye + lens.right * aside.x - lens.up * aside.y + lens.forward * depth;
}

// The way that a pixel's point goes with each metre of depth.
fn ray_of(pixel: vec2i) -> vec3f {
  let aside = (vec2f(pixel) + 0.5 - 0.5 * lens.size) * (f32(lens.has_perspective) / lens.focal);
  return lens.right * aside.x - lens.up * aside.y + lens.forward;
}

fn clamped(seen: Lens, pixel: vec2i) -> vec2i {
  return clamp(pixel, vec2i(), vec2i(seen.size) - 1);
}

// 24 bits that grow towards the eye, in steps of a millionth of the depth: a float's bits are its logarithm.
fn key_of(depth: f32) -> u32 {
  return ((bitcast<u32>(lens.far) - bitcast<u32>(clamp(depth, lens.near, lens.far))) >> 3u) + 1u;
}

fn depth_of(key: u32) -> f32 {
  return bitcast<f32>(bitcast<u32>(lens.far) - ((key - 1u) << 3u));
}

// Each component is -1 or 1.
fn quad_corner(vertex: u32) -> vec2f {
  return vec2f(vec2u(vertex & 1u, vertex >> 1u)) * 2.0 - 1.0;
}

fn clip_of(pixel: vec2f) -> vec4f {
  return vec4f((2.0 * pixel / lens.size - 1.0) * vec2f(1.0, -1.0), 0.0, 1.0);
}
