// A body's inertia, for each kg.
#include "collision/frame.wgsl"
#include "rigid/parts.wgsl"

fn axes_of_turn(orientation: vec4f) -> mat3x3f {
  return mat3x3f(rotated(orientation, vec3f(1.0, 0.0, 0.0)), rotated(orientation, vec3f(0.0, 1.0, 0.0)), rotated(orientation, vec3f(0.0, 0.0, 1.0)));
}

fn momentum_of_spin(shape: u32, orientation: vec4f, spin: vec3f) -> vec3f {
  return rotated(orientation, matrix_in_part(shape, 0u) * rotated_back(orientation, spin));
}

fn spin_of_momentum(shape: u32, orientation: vec4f, momentum: vec3f) -> vec3f {
  return rotated(orientation, matrix_in_part(shape, 3u) * rotated_back(orientation, momentum));
}

fn inverse_inertia(shape: u32, orientation: vec4f) -> mat3x3f {
  let axes = axes_of_turn(orientation);
  return axes * matrix_in_part(shape, 3u) * transpose(axes);
}
