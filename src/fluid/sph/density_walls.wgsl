// Starts the sums of "density.wgsl" with the ghost particles behind the walls.
#include "fluid/sph/ghost_particles.wgsl"
#include "fluid/sph/pairs.wgsl"
#include "fluid/sph/wall_listed.wgsl"

var<storage, read> sorted_payloads: array<vec4f>;
var<storage, read_write> compressed: array<vec4f>;

var<private> own: vec4f;
var<private> other: vec4f;
var<private> sums: vec4f; // Lopsidedness and outflow, in support radii

fn visit_ghost(ghost: Ghost) {
  // Water under tension lets go of an overhang, or it would hang from ceilings.
  if (ghost.overhangs && own.w + other.w < 0.0 && ghost.parting > 0.0) {
    return;
  }
  let diffusion = 2.0 * fluid.diffusivity / fluid.support_radius * (own.w - other.w - ghost.compression);
  sums += falloff(ghost.distance) * vec4f(ghost.arm, ghost.parting + diffusion);
}

fn visit(index: u32) {
  let r = units_from_neighbour(index) / UNITS_PER_CELL;
  let rewind = 0.5 * clock.step / fluid.support_radius;
  other = sorted_payloads[index];
  visit_ghosts(r, detour_between(screens, place, r, own.xyz, other.xyz, rewind), own.xyz, other.xyz, rewind);
}

fn work_at_wall(index: u32) {
  if (!take_particle(index, 1)) {
    return;
  }
  sums = vec4f();
  find_ghost_walls(place);
  for (ghost_wall = 0u; ghost_wall < ghost_wall_count; ghost_wall++) {
    own = sorted_payloads[index];
    visit_neighbours_near(position.xyz, own_ghost(position.xyz));
  }
  compressed[index] = sums * UNITS_PER_CELL;
}
