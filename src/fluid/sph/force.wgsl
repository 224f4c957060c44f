// Advances velocity over the step:
//   a = g + sum V F (r (c^2 (s_i + s_j) - alpha c h min(r.v, 0) / (r^2 + 0.01 h^2)) - 2 nu v)
// which has the artificial viscosity of Monaghan (1992) and the physical one of Morris et al. (1997).
#include "fluid/sph/pairs.wgsl"
#include "fluid/reductions.wgsl"

var<storage, read> compressed: array<vec4f>;
var<storage, read> handovers: array<Handover>;
var<storage, read_write> payloads: array<vec4f>;

var<private> own: vec4f;
var<private> sums: Forces;

fn visit(index: u32) {
  let terms = force_terms(index, own, compressed[index]);
  sums = Forces(sums.pressure + terms.pressure, sums.shear + terms.shear);
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let index = first_item(group) + lane;
  if (!take_particle(index, 0)) {
    return;
  }
  own = compressed[index];
  sums = Forces();
  visit_neighbours(position.xyz);

  let handover = handovers[index];
  let acceleration = fluid.gravity + handover.wall_acceleration + acceleration_from(sums);
  let velocity = own.xyz + clock.step * acceleration;
  payloads[handover.slot] = vec4f(velocity, own.w);
  report(place, velocity, acceleration, own.w);
}
