// The law of a cell's mixture, in the units of the stress solve.
#include "fluid/flip/blends.wgsl"
#include "fluid/flip/materials/shares.wgsl"
#include "fluid/flip/materials/stress.wgsl"
#include "fluid/flip/state.wgsl"
#include "fluid/flip/time.wgsl"

var<volume> carried_normal: wide;

// Flowing grains collide, which raises their friction with the shear rate (Jop, Forterre & Pouliquen 2006). Near rest that is
// a viscosity of about d sqrt(p / rho), for grains of size d. This takes them to be half a spacing wide, and a cell deep, so it fades
// as the spacing does. Without it an avalanche runs on past the friction angle, and a heap's slope is a matter of chance.
const COLLISIONS = 0.25;

struct Rheology {
  consistency: f32, // K
  index: f32,       // n
  strength: f32,    // Y at no pressure
  friction: f32,    // The rise of Y with the pressure
  crush: f32,       // The pressure at which it packs
  hardening: f32,   // The rise of that one's logarithm, for each m/s of inflow in this step
}

// Liquids mix by the geometric mean of their viscosities (Arrhenius 1887). Packing hardens grains as in Stomakhin et al.
// (2013), equation 2, and pulling breaks their bonds.
fn rheology_at(texel: vec3i) -> Rheology {
  let words = load_shares(texel);
  var flow = vec4f();
  var grains = vec4f();
  var logarithm = 0.0;
  for (var material = 0u; material < materials.count; material++) {
    let share = share_of(words, material);
    let is_granular = materials.grains[material].w;
    flow += share * materials.flows[material] * vec4f(is_granular, 1.0, 1.0, 1.0);
    grains += share * materials.grains[material];
    logarithm += share * (1.0 - is_granular) * log(max(materials.flows[material].x, 1e-12));
  }
  let crushable = blend_at(texel).crushable;
  let compaction = bitcast<f32>(load_carried_normal(texel).w);
  let hardening = exp(grains.z * max(compaction, 0.0));
  let unit = kick() / flip.cell;
  let index = max(flow.y, 0.1);
  let consistency = (flow.x + saturate(1.0 - grains.w) * exp(min(logarithm / max(1.0 - grains.w, 1e-3), 40.0))) * f32(flow.w > 0.0);
  let collisional = COLLISIONS * grains.w * density_at(texel) * sqrt(length(fluid.gravity) * flip.cell);
  return Rheology(unit * (consistency / pow(flip.cell, index) + collisional), index, unit * flow.z * hardening * saturate(1.0 + compaction / BREAKING_STRAIN), grains.x,
                  select(NO_LIMIT, unit * grains.y / max(crushable, 0.5) * hardening, crushable > 0.5), grains.z * clock.step / flip.cell);
}
