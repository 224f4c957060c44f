// Returns the trial stress to the material's law, and adds it to the running mean. The yield surface is that of von Mises for a
// liquid, and the cone of Drucker and Prager (1952) for grains, which flow without dilating.
// Also binds: flip, fluid, grid, tile_keys, tile_links, tile_totals, tiling
#include "fluid/flip/materials/stress.wgsl"
#include "space/grid/each_cell.wgsl"

var<volume> stiffnesses: wide;
var<volume> strengths: wide;
var<volume> bounds: wide;
var<volume> trial_normal: wide;
var<volume> trial_shear: wide; // And whether the centre has a stress
var<volume> normal_stress: wide;
var<volume> shear_stress: wide;
var<volume, write> earlier_normal: wide; // These become the later ones
var<volume, write> earlier_shear: wide;

// The mean of one shear over four cells.
fn mean_shear(tile: Tile, local: vec3i, one: vec3i, other: vec3i, edge: u32) -> f32 {
  var sum = 0.0;
  for (var corner = 0; corner < 4; corner++) {
    sum += bitcast<f32>(load_trial_shear(texel_near(tile, local + corner % 2 * one + corner / 2 * other))[edge]);
  }
  return 0.25 * sum;
}

// The mean over those of four centres that have a stress.
fn mean_normal(tile: Tile, local: vec3i, one: vec3i, other: vec3i) -> vec4f {
  var sum = vec4f();
  var count = 0u;
  for (var corner = 0; corner < 4; corner++) {
    let texel = texel_near(tile, local + corner % 2 * one + corner / 2 * other);
    sum += bitcast<vec4f>(load_trial_normal(texel));
    count += load_trial_shear(texel).w;
  }
  return sum / f32(max(count, 1u));
}

// The part of an excess over the yield stress that viscosity bears. With x the step times the strain, the excess is x + C x^n.
fn viscous_part(excess: vec4f, consistency: vec4f, index: f32) -> vec4f {
  if (abs(index - 1.0) < 1e-3) {
    return excess * (consistency / (1.0 + consistency));
  }
  // Newton's method on the logarithm of x, from above.
  let goal = max(excess, vec4f(1e-20));
  let scale = log(max(consistency, vec4f(1e-20)));
  var x = min(log(goal), (log(goal) - scale) / index);
  for (var iteration = 0; iteration < 4; iteration++) {
    let viscous = exp(scale + index * x);
    x -= (exp(x) + viscous - goal) / max(exp(x) + index * viscous, vec4f(1e-30));
  }
  return min(exp(scale + index * x), excess);
}

fn work_on(tile: Tile, local: vec3i) {
  let texel = texel_in(tile.slot, local);
  let stiffness = load_stiffnesses(texel);
  if (all(stiffness == vec4u())) {
    return;
  }
  let normal = bitcast<vec4f>(load_trial_normal(texel));
  let shear = bitcast<vec3f>(load_trial_shear(texel).xyz);
  let strength = load_strengths(texel);
  var squares = vec4f(shear * shear, 0.5 * dot(normal.xyz, normal.xyz));
  var pressures = normal.wwww;
#for pair AXIS_PAIRS
  const a = select(1u, pair, THREE_DIMENSIONS);
  const b = (a + 1u) % 3u;
  const c = (a + 2u) % 3u;
  let mean = mean_normal(tile, local, -unit(b), -unit(c));
  var shears = vec3f(mean_shear(tile, local, unit(b), unit(c), a), 0.0, 0.0);
  if (THREE_DIMENSIONS) {
    shears = vec3f(shears.x, mean_shear(tile, local, unit(a), -unit(b), b), mean_shear(tile, local, unit(a), -unit(c), c));
  }
  squares.w += shears.x * shears.x;
  // On a wall along the grid, the shear alone is the friction.
  squares[a] += f32(high_shorts(strength)[a] >= 0.0) * 0.5 * dot(mean.xyz, mean.xyz) + dot(shears.yz, shears.yz);
  pressures[a] = mean.w;
#end
  let size = max(sqrt(squares), vec4f(1e-20));
  let limit = clamp(low_shorts(strength) + abs(high_shorts(strength)) * pressures, vec4f(), size);
  let kept = (limit + viscous_part(size - limit, high_shorts(stiffness), unpack2x16float(load_bounds(texel).w).x)) / size;
  store_earlier_normal(texel, bitcast<vec4u>(mix(bitcast<vec4f>(load_normal_stress(texel)), vec4f(kept.w * normal.xyz, normal.w), 1.0 / flip.stress_memory)));
  store_earlier_shear(texel, bitcast<vec4u>(mix(bitcast<vec4f>(load_shear_stress(texel)), vec4f(kept.xyz * shear, 0.0), 1.0 / flip.stress_memory)));
}
