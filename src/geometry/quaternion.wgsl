// Turns, as quaternions x, y, z, w.

fn rotated(quaternion: vec4f, vector: vec3f) -> vec3f {
  let twice = 2.0 * cross(quaternion.xyz, vector);
  return vector + quaternion.w * twice + cross(quaternion.xyz, twice);
}

fn rotated_back(quaternion: vec4f, vector: vec3f) -> vec3f {
  return rotated(vec4f(-quaternion.xyz, quaternion.w), vector);
}

// The turn `first`, and then `second`.
fn composed(second: vec4f, first: vec4f) -> vec4f {
  return vec4f(second.w * first.xyz + first.w * second.xyz + cross(second.xyz, first.xyz),
               second.w * first.w - dot(second.xyz, first.xyz));
}

// About a vector's direction, by its length in radians. A GPU's sine is too coarse for small angles.
fn rotation_about(vector: vec3f) -> vec4f {
  let half_squared = 0.25 * dot(vector, vector);
  if (half_squared < 0.01) {
    return normalize(vec4f(vector * (0.5 + half_squared * (1.0 / 6.0 + half_squared / 15.0)), 1.0));
  }
  let half = sqrt(half_squared);
  return normalize(vec4f(vector * (0.5 * sin(half) / half), cos(half)));
}
