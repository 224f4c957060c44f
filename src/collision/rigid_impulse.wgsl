// The part of "collision/impulse.wgsl" that needs no mesh, for kernels that already know the shape and the lever arm.
#include "collision/loads.wgsl"

struct Impulse {
  momentum: vec3f,   // A mass times m/s
  coupled_mass: f32, // That must move with the solid for a stable step, or 0; see "collision/loads.wgsl"
}

// `arm` is in m from the shape's position. `scale` turns the impulse's unit of mass into that of the loads: it is 1
// for the fluid, which counts in particles, and a body's inverse mass for a contact, which counts in kg.
fn apply_rigid_impulse(shape: u32, arm: vec3f, impulse: Impulse, scale: f32) {
  add_load(2u * shape, scale * vec4f(impulse.momentum, impulse.coupled_mass));
  add_load(2u * shape + 1u, vec4f(scale * cross(arm, impulse.momentum), 0.0));
}
