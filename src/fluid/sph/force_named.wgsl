// Sums the fluid's push on the fixed boxes and spheres that have names. The part of a ghost's force that lies
// along the way between the two particles cancels between them, and the rest comes from the walls.
#include "fluid/sph/force_ghosts.wgsl"
#include "fluid/sph/boundary_terms.wgsl"
#include "fluid/sph/wall_listed.wgsl"
#include "collision/rigid_impulse.wgsl"

var<private> pushes: mat3x3f;

fn take_push(ghost: Ghost, push: f32, drag: vec3f) {
  let along_normals = push * ghost.depths;
  let drags = ghost.used / dot(ghost.used, vec3f(1.0));
  for (var index = 0; index < 3; index++) {
    pushes[index] += falloff(ghost.distance) * (along_normals[index] * standing.normals[index] - drags[index] * drag);
  }
}

fn work_at_wall(index: u32) {
  if (!take_particle(index, 0)) {
    return;
  }
  find_ghost_walls(place);
  var named = vec3u(NO_SHAPE);
  for (var found = 0u; found < ghost_wall_count; found++) {
    named[found] = obstacles.solids[ghost_wall_solids[found]].collision_shape;
  }
  if (all(named == vec3u(NO_SHAPE))) {
    return;
  }
  pushes = mat3x3f();
  visit_all_ghosts(index);
  for (var found = 0u; found < ghost_wall_count; found++) {
    if (named[found] != NO_SHAPE) {
      let impulse = -clock.step * fluid.gradient_scale * pushes[found];
      apply_rigid_impulse(named[found], arm_from(named[found], solid_point(place)), Impulse(impulse, 0.0), 1.0);
    }
  }
}
