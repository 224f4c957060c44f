#include "collision/frame.wgsl"

var<storage, read> inertias: array<Inertia>; // Of each body, per kg

fn apply_tensor(rows: array<vec4f, 3>, orientation: vec4f, vector: vec3f) -> vec3f {
  return rotated(orientation, rotated_back(orientation, vector) * mat3x3f(rows[0].xyz, rows[1].xyz, rows[2].xyz));
}

fn momentum_of_spin(shape: u32, orientation: vec4f, spin: vec3f) -> vec3f {
  return apply_tensor(inertias[shape - frame.first_body].rows, orientation, spin);
}

fn spin_of_momentum(shape: u32, orientation: vec4f, momentum: vec3f) -> vec3f {
  return apply_tensor(inertias[shape - frame.first_body].inverse_rows, orientation, momentum);
}
