// Points, pixels and depths; see projection.hpp.
var<uniform> projection: Projection;

const NOTHING = 1e30f; // The depth of the sky

// Pixels to a metre.
fn scale_at(seen: Projection, depth: f32) -> f32 {
  return seen.focal / select(1.0, depth, seen.has_perspective != 0u);
}

// Metres to the right, downwards and ahead.
fn seen_from(seen: Projection, vector: vec3f) -> vec3f {
  return vec3f(dot(vector, seen.right), -dot(vector, seen.up), dot(vector, seen.forward));
}

// The pixel, and the depth.
fn project(seen: Projection, point: vec3f) -> vec3f {
  let local = seen_from(seen, point - seen.eye);
  return vec3f(0.5 * seen.size + local.xy * scale_at(seen, local.z), local.z);
}

fn point_at(pixel: vec2i, depth: f32) -> vec3f {
  let aside = (vec2f(pixel) + 0.5 - 0.5 * projection.size) / scale_at(projection, depth);
  return projection.eye + projection.right * aside.x - projection.up * aside.y + projection.forward * depth;
}

// The way that a pixel's point goes with each metre of depth.
fn ray_of(pixel: vec2i) -> vec3f {
  let aside = (vec2f(pixel) + 0.5 - 0.5 * projection.size) * (f32(projection.has_perspective) / projection.focal);
  return projection.right * aside.x - projection.up * aside.y + projection.forward;
}

fn clamped(seen: Projection, pixel: vec2i) -> vec2i {
  return clamp(pixel, vec2i(), vec2i(seen.size) - 1);
}

// 24 bits that grow towards the eye, in steps of a millionth of the depth: a float's bits are its logarithm.
fn key_of(depth: f32) -> u32 {
  return ((bitcast<u32>(projection.far) - bitcast<u32>(clamp(depth, projection.near, projection.far))) >> 3u) + 1u;
}

fn depth_of(key: u32) -> f32 {
  return bitcast<f32>(bitcast<u32>(projection.far) - ((key - 1u) << 3u));
}

// Each component is -1 or 1.
fn quad_corner(vertex: u32) -> vec2f {
  return vec2f(vec2u(vertex & 1u, vertex >> 1u)) * 2.0 - 1.0;
}

fn clip_of(pixel: vec2f) -> vec4f {
  return vec4f((2.0 * pixel / projection.size - 1.0) * vec2f(1.0, -1.0), 0.0, 1.0);
}
