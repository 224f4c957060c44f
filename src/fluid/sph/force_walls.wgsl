// Sums the acceleration from the ghost particles behind the walls.
// Also binds: chunk, clock, coarse_codes, compressed, entry_starts, fluid, grid, guard, obstacles, sorted_positions,
//   sph, wall_count, wall_particles
#include "fluid/sph/force_ghosts.wgsl"
#include "fluid/sph/wall_listed.wgsl"

var<storage, read_write> handovers: array<Handover>;

alias Pushes = vec3f;

fn pushes_of(walls: GhostWalls, ghost: Ghost, push: f32, drag: vec3f) -> Pushes {
  return falloff(ghost.distance) * (push * ghost.arm - drag);
}

fn work_at_wall(index: u32) {
  if (!has_particle(index, 0)) {
    return;
  }
  let particle = particle_at(index);
  handovers[index].wall_acceleration = sph.gradient_scale * sum_pushes(index, particle, find_ghost_walls(particle.place));
}
