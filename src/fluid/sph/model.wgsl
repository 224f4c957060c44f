#include "fluid/model.wgsl"

var<uniform> sph: Sph;

// The gradient of the Wendland C2 kernel is -r F, and V F = sph.gradient_scale * falloff.
fn falloff(widths: f32) -> f32 {
  let t = saturate(1.0 - widths);
  return t * t * t;
}

// V W
fn kernel_weight(widths: f32) -> f32 {
  let t = saturate(1.0 - widths);
  return sph.kernel_scale * t * t * t * t * (5.0 - 4.0 * t);
}
