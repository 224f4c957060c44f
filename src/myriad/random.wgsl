// Random numbers as functions of a key, so that they do not depend on the order of work.

// A bijection in which every bit stirs all others. The constants are those of Wellons's lowbias32.
fn random_bits(key: u32) -> u32 {
  var bits = (key ^ (key >> 16u)) * 0x7FEB352Du;
  bits = (bits ^ (bits >> 15u)) * 0x846CA68Bu;
  return bits ^ (bits >> 16u);
}

// One key out of two.
fn random_key(first: u32, second: u32) -> u32 {
  return random_bits(random_bits(first + 0x9E3779B9u) ^ second);
}

// Uniform in [0, 1).
fn random_unit(key: u32) -> f32 {
  return f32(random_bits(key) >> 8u) * 0x1p-24f;
}

// Uniform in the cube [0, 1)^3.
fn random_in_cube(key: u32) -> vec3f {
  return vec3f(random_unit(random_key(key, 1u)), random_unit(random_key(key, 2u)), random_unit(random_key(key, 3u)));
}
