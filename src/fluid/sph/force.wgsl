// Advances velocity over the step:
//   a = g + sum V F (r (c^2 (s_i + s_j) - alpha c h min(r.v, 0) / (r^2 + 0.01 h^2)) - 2 nu v)
// which has the artificial viscosity of Monaghan (1992) and the physical one of Morris et al. (1997).
// Also binds: chunk, clock, coarse_codes, entry_starts, fluid, grid, guard, obstacles, reductions, sorted_positions,
//   sph
#include "fluid/sph/pairs.wgsl"
#include "fluid/reductions.wgsl"

var<storage, read> compressed: array<vec4f>;
var<storage, read> handovers: array<Handover>;
var<storage, read_write> payloads: array<vec4f>;

struct Visitor {
  particle: Particle,
  own: vec4f,
  sums: Forces,
}

fn visit(visitor: ptr<function, Visitor>, index: u32) {
  let terms = force_terms(visitor.particle, index, visitor.own, compressed[index]);
  visitor.sums = Forces(visitor.sums.pressure + terms.pressure, visitor.sums.shear + terms.shear);
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let index = first_item(group) + lane;
  if (!has_particle(index, 0)) {
    return;
  }
  let particle = particle_at(index);
  let own = compressed[index];
  var visitor = Visitor(particle, own, Forces());
  visit_neighbours(&visitor, particle.position);

  let handover = handovers[index];
  let acceleration = fluid.gravity + handover.wall_acceleration + acceleration_from(visitor.sums);
  let velocity = own.xyz + clock.step * acceleration;
  payloads[handover.slot] = vec4f(velocity, own.w);
  report(particle.place, velocity, acceleration, own.w);
}
