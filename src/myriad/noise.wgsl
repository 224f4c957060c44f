// Gradient noise (Perlin 2002) with hashed gradients and a quintic fade. It is smooth, lies within [-1, 1],
// is 0 at whole coordinates, and varies over a length of 1.
#include "myriad/random.wgsl"

// Each component takes ten bits, and lies in [-1, 1].
fn myriad_lattice_gradient(corner: vec3i, seed: u32) -> vec3f {
  let key = bitcast<vec3u>(corner) * vec3u(0x8DA6B343u, 0xD8163841u, 0xCB1AB31Fu);
  let bits = random_bits(seed + key.x + key.y + key.z);
  return vec3f((vec3u(bits) >> vec3u(0u, 10u, 20u)) & vec3u(1023u)) / 511.5 - 1.0;
}

// The gradient in xyz and the value in w, from the first `corners` corners of the cell.
fn myriad_noise(point: vec3f, seed: u32, corners: u32) -> vec4f {
  let cell = vec3i(floor(point));
  let t = point - floor(point);
  let fade = t * t * t * (t * (6.0 * t - 15.0) + 10.0);
  let fade_slope = 30.0 * t * t * (t - 1.0) * (t - 1.0);
  let stirred = random_bits(seed);
  var sum = vec4f();
  for (var corner = 0u; corner < corners; corner++) {
    let far = (vec3u(corner) & vec3u(1u, 2u, 4u)) != vec3u();
    let gradient = myriad_lattice_gradient(cell + vec3i(far), stirred);
    let value = dot(gradient, t - vec3f(far));
    let weights = select(1.0 - fade, fade, far);
    let weight = weights.x * weights.y * weights.z;
    sum += vec4f(weight * gradient + value * select(-fade_slope, fade_slope, far) * weights.yzx * weights.zxy, weight * value);
  }
  return sum;
}

fn noise_2d(point: vec2f, seed: u32) -> f32 {
  return myriad_noise(vec3f(point, 0.0), seed, 4u).w;
}

fn noise_3d(point: vec3f, seed: u32) -> f32 {
  return myriad_noise(point, seed, 8u).w / 1.5;
}

// Flows with no divergence (Bridson, Hourihan & Nordenstam 2007), scaled to an RMS speed of 1.
fn curl_noise_2d(point: vec2f, seed: u32) -> vec2f {
  let slope = myriad_noise(vec3f(point, 0.0), seed, 4u);
  return vec2f(slope.y, -slope.x) / 0.721;
}

fn curl_noise_3d(point: vec3f, seed: u32) -> vec3f {
  let a = myriad_noise(point, random_key(seed, 1u), 8u);
  let b = myriad_noise(point + 1.0 / 3.0, random_key(seed, 2u), 8u);
  let c = myriad_noise(point + 2.0 / 3.0, random_key(seed, 3u), 8u);
  return vec3f(c.y - b.z, a.z - c.x, b.x - a.y) / 1.220;
}
