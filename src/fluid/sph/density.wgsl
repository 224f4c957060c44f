// Advances compression from the middle of the last step to the middle of this one:
//   ds/dt = -sum V F r.v + 2 D sum V F (s_j - s_i - hydrostatic difference)
// with r taken where the two steps meet, which is when the velocities hold. The diffusion is that of
// Molteni & Colagrossi (2009), with the hydrostatic correction of Fourtakas et al. (2019).
// Also binds: chunk, clock, coarse_codes, entry_starts, fluid, grid, guard, obstacles, sorted_positions, sph
#include "fluid/sph/pairs.wgsl"

var<storage, read> sorted_payloads: array<vec4f>;
var<storage, read_write> compressed: array<vec4f>; // Holds the walls' sums until it is written

struct Visitor {
  particle: Particle,
  own: vec4f,
  sums: vec4f,
}

fn visit(visitor: ptr<function, Visitor>, index: u32) {
  visitor.sums += continuity_terms(visitor.particle, index, visitor.own, sorted_payloads[index]);
}

// A particle whose surroundings are one-sided rings at up to omega = 2 c |sum V F r|. In a tight droplet
// that is too fast for the step. Making the particle softer holds (omega dt)^2 to 2, half the limit, and
// leaves its balance of forces as it is.
fn softening(lopsidedness: vec3f) -> f32 {
  let phase = 2.0 * sph.sound_speed * fluid.longest_step * lopsidedness;
  return 1.0 / max(1.0, 0.5 * dot(phase, phase));
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let index = first_item(group) + lane;
  if (!has_particle(index, 1)) {
    return;
  }
  let own = sorted_payloads[index];
  var visitor = Visitor(particle_at(index), own, compressed[index]);
  visit_neighbours(&visitor, visitor.particle.position);

  let scale = sph.gradient_scale * metres_per_unit();
  let lopsidedness = scale * visitor.sums.xyz;
  let rate = 2.0 * sph.diffusivity * dot(hydrostatic_slope(), lopsidedness) / sph.support_radius - scale * visitor.sums.w;
  let seconds = 0.5 * (clock.previous_step + clock.step);
  compressed[index] = vec4f(own.xyz, own.w + seconds * softening(lopsidedness) * rate);
}
