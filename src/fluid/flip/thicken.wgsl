// A thick material has no eddies beyond its own strain. One that has not yielded is not stirred by shifts either.
#include "fluid/flip/blends.wgsl"
#include "fluid/flip/formats.wgsl"
#include "fluid/flip/time.wgsl"

// The grid's velocity falls short of a particle's at the surface of a mass that spins, so a thick material may keep an eddy of
// this share of its speed. Without that it would lose its spin.
const SPINNING_EDDY = 0.2;

// Below the surface, a viscosity that is constant takes eddies away at this times nu / h^2. The true rate is far higher, but the grid's smoothing counts
// among the eddies too, so this adds about a third of itself to the viscosity.
const VISCOUS_DECAY = 0.06;

// A material with a yield stress has stopped if it is slower than this share of what gravity adds in a step. That is about
// what the stress solve leaves unsolved.
const STILL = 2e-3;

fn at_most(vector: vec3f, size: f32) -> vec3f {
  return vector * min(size / max(length(vector), 1e-30), 1.0);
}

// `read` holds the grid's velocity, its change and the shift.
fn thicken(read: ptr<function, mat3x3f>, eddy: ptr<function, vec3f>, material: u32, strain: f32, depth: f32) {
  let flow = materials.flows[material];
  if (flow.w != 0.0) {
    *eddy = at_most(*eddy, strain * flip.cell / clock.step + SPINNING_EDDY * length((*read)[0]));
    let is_deep = depth > FULL_DEPTH - 0.01;
    *eddy /= 1.0 + select(0.0, VISCOUS_DECAY, is_deep && flow.y == 1.0) * flow.x / density_of(material) * clock.step / (flip.cell * flip.cell);
  }
  if (flow.z + materials.grains[material].x > 0.0) {
    (*read)[2] = at_most((*read)[2], 2.0 * strain);
    let has_stopped = length((*read)[0]) < STILL * length(fluid.gravity) * kick();
    *read *= f32(!has_stopped);
    *eddy *= f32(!has_stopped);
  }
}
