var<uniform> fluid: Fluid;

// The gradient of the Wendland C2 kernel is -r F, and V F = fluid.gradient_scale * falloff.
fn falloff(widths: f32) -> f32 {
  let t = saturate(1.0 - widths);
  return t * t * t;
}

// V W
fn kernel_weight(widths: f32) -> f32 {
  let t = saturate(1.0 - widths);
  return fluid.kernel_scale * t * t * t * t * (5.0 - 4.0 * t);
}

// The gradient of compression, per support radius, in water at rest.
fn hydrostatic_slope() -> vec3f {
  return fluid.settled_gravity * (fluid.support_radius / (fluid.sound_speed * fluid.sound_speed));
}
