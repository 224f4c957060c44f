var<uniform> fluid: Fluid;

// The gradient of the Wendland C2 kernel is -r F, and V F = fluid.gradient_scale * falloff.
fn falloff(reaches: f32) -> f32 {
  let t = saturate(1.0 - reaches);
  return t * t * t;
}

// V W
fn kernel_weight(reaches: f32) -> f32 {
  let t = saturate(1.0 - reaches);
  return fluid.kernel_scale * t * t * t * t * (5.0 - 4.0 * t);
}

// The gradient of compression, per reach, in water at rest.
fn hydrostatic_slope() -> vec3f {
  return fluid.settled_gravity * (fluid.reach / (fluid.sound_speed * fluid.sound_speed));
}
