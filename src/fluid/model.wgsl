var<uniform> fluid: Fluid;

// The gradient of compression, per cell width, in water at rest.
fn hydrostatic_slope() -> vec3f {
  return fluid.settled_gravity * (fluid.cell_width / (fluid.reference_speed * fluid.reference_speed));
}
