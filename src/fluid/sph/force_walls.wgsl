// Sums the acceleration from the ghost particles behind the walls.
#include "fluid/sph/force_ghosts.wgsl"
#include "fluid/sph/wall_listed.wgsl"

var<storage, read_write> handovers: array<Handover>;

var<private> sum: vec3f;

fn take_push(ghost: Ghost, push: f32, drag: vec3f) {
  sum += falloff(ghost.distance) * (push * ghost.arm - drag);
}

fn work_at_wall(index: u32) {
  if (!take_particle(index, 0)) {
    return;
  }
  sum = vec3f();
  find_ghost_walls(place);
  visit_all_ghosts(index);
  handovers[index].wall_acceleration = fluid.gradient_scale * sum;
}
