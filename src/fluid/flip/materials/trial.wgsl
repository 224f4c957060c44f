// Raises the stress by the strain that the velocities still have, and keeps the pressure within its bounds.
// Also binds: flip, fluid, grid, tile_keys, tile_links, tile_totals, tiling, velocities
#include "fluid/flip/materials/strain.wgsl"
#include "space/grid/each_cell.wgsl"

var<volume> stiffnesses: wide;
var<volume> bounds: wide;
var<volume> normal_stress: wide;
var<volume> shear_stress: wide;
var<volume> earlier_normal: wide;
var<volume> earlier_shear: wide;
var<volume, write> trial_normal: wide;
var<volume, write> trial_shear: wide;

const PRESSURE_STEP = 1.5; // Of the deviator's

// The last term of a running mean.
fn latest(mean: vec4u, earlier: vec4u) -> vec4f {
  return bitcast<vec4f>(earlier) + flip.stress_memory * (bitcast<vec4f>(mean) - bitcast<vec4f>(earlier));
}

// Grains harden within the step, or a blow would pack its first cell without end. This solves p = crush exp(rate (trial - p))
// by Newton's method on the logarithm.
fn packing_pressure(trial: f32, crush: f32, rate: f32) -> f32 {
  var rise = min(rate * (trial - crush), log(trial / crush));
  for (var iteration = 0; iteration < 3; iteration++) {
    rise -= (rise + rate * (crush * exp(rise) - trial)) / (1.0 + rate * crush * exp(rise));
  }
  return crush * exp(max(rise, 0.0));
}

fn work_on(tile: Tile, local: vec3i) {
  let texel = texel_in(tile.slot, local);
  let steps = low_shorts(load_stiffnesses(texel));
  var normal = vec4f();
  var shear = vec3f();
  if (any(steps > vec4f())) {
    let strain = strain_at(tile, local);
    shear = latest(load_shear_stress(texel), load_earlier_shear(texel)).xyz + steps.xyz * strain.shear;
    if (steps.w > 0.0) {
      let bound = bitcast<vec3f>(load_bounds(texel).xyz);
      normal = latest(load_normal_stress(texel), load_earlier_normal(texel)) + steps.w * vec4f(strain.normal, PRESSURE_STEP * (bound.z - strain.outflow));
      normal.w = max(normal.w, bound.x);
      if (normal.w > bound.y) {
        normal.w = packing_pressure(normal.w, bound.y, unpack2x16float(load_bounds(texel).w).y / (PRESSURE_STEP * steps.w));
      }
    }
  }
  store_trial_normal(texel, bitcast<vec4u>(normal));
  store_trial_shear(texel, vec4u(bitcast<vec3u>(shear), u32(steps.w > 0.0)));
}
