// Corrects the density pass around an emitter. That pass sees the plug recede, and never sees it being born,
// so water beside or behind it would be sucked in and lose its volume. Here each particle of the plug fades
// in with a weight m from 0 to 1, and its motion adds V d(m W)/dt, which sums to nothing over the plug.
// The back of the plug takes the pressure of its surroundings; its front is out of the mouth's reach.
// Also binds: chunk, clock, coarse_codes, emitter, entry_starts, fluid, grid, guard, obstacles, schedule,
//   sorted_positions, sph
#include "fluid/sph/emitter_plug.wgsl"
#include "fluid/sph/ghost_particles.wgsl"
#include "fluid/sph/pairs.wgsl"

var<storage, read> sorted_payloads: array<vec4f>;
var<storage, read_write> compressed: array<vec4f>;

struct Visitor {
  particle: Particle,
  walls: GhostWalls,
  offset: vec3f,       // From the emitter's centre
  surroundings: vec2f, // Sums of W s and of W
  fade: vec2f,         // m and dm/dt of the neighbour
  rate: f32,
}

fn add_correction(visitor: ptr<function, Visitor>, distance: f32, parting: f32) {
  visitor.rate += (1.0 - visitor.fade.x) * sph.gradient_scale * sph.support_radius * falloff(distance) * parting + visitor.fade.y * kernel_weight(distance);
}

fn visit_ghost(visitor: ptr<function, Visitor>, ghost: Ghost) {
  add_correction(visitor, ghost.distance, ghost.parting);
}

fn visit(visitor: ptr<function, Visitor>, index: u32) {
  let r = units_from_neighbour(visitor.particle, index) / UNITS_PER_CELL;
  let other = sorted_payloads[index];
  let rewind = 0.5 * clock.step / sph.support_radius;
  let detour = detour_between(visitor.particle.screens, visitor.particle.place, r, vec3f(), other.xyz, rewind);
  visitor.surroundings += kernel_weight(sqrt(dot(r, r) + detour.squared)) * vec2f(other.w, 1.0);
  if (!is_in_plug(visitor.offset - r, other.xyz)) {
    return;
  }
  let apart = r + rewind * other.xyz;
  let depth = saturate(depth_in_plug(visitor.offset - apart));
  visitor.fade = vec2f(depth * depth * (3.0 - 2.0 * depth), 6.0 * depth * (1.0 - depth) * emitter_speed() / sph.support_radius);
  add_correction(visitor, sqrt(dot(apart, apart) + detour.squared), detour.parting - dot(apart, other.xyz));
  for (var wall = 0u; wall < visitor.walls.count; wall++) {
    visit_ghosts(visitor, visitor.walls, wall, r, detour, vec3f(), other.xyz, rewind);
  }
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let index = first_item(group) + lane;
  if (!has_particle(index, 1) || ticks_flowing_in_step() == 0u) {
    return;
  }
  let particle = particle_at(index);
  let offset = vector_between(emitter.centre, particle.place);
  if (!is_near_plug(offset, 1.0)) {
    return;
  }
  var visitor = Visitor(particle, find_ghost_walls(particle.place), offset, vec2f(), vec2f(), 0.0);
  visit_neighbours(&visitor, particle.position);
  let velocity = sorted_payloads[index].xyz;
  if (is_in_plug(offset, velocity)) {
    if (depth_in_plug(offset) < 0.7) {
      compressed[index].w = max(visitor.surroundings.x / visitor.surroundings.y, 0.0);
    }
  } else if (!moves_with_plug(velocity)) {
    compressed[index].w += 0.5 * (clock.previous_step + clock.step) * visitor.rate;
  }
}
