// The acceleration that a ghost particle behind a wall gives a particle, by the equation of "force.wgsl", before it is
// scaled by the falloff and fluid.gradient_scale. The including shader defines
// `fn take_push(ghost: Ghost, push: f32, drag: vec3f)`, for an acceleration of push * ghost.arm - drag.
#include "fluid/sph/ghost_particles.wgsl"
#include "fluid/sph/pairs.wgsl"

var<storage, read> compressed: array<vec4f>;

var<private> own: vec4f;
var<private> other: vec4f;

fn visit_ghost(ghost: Ghost) {
  // Water under tension lets go of an overhang, or it would hang from ceilings.
  if (ghost.overhangs && own.w + other.w < 0.0) {
    return;
  }
  let shear = own.xyz - ghost.velocity;
  let parting = select(ghost.parting, dot(ghost.arm, shear), fluid.no_slip != 0u);
  let damping = 0.5 * fluid.artificial_viscosity / fluid.sound_speed * min(parting, 0.0) / (ghost.distance * ghost.distance + SOFTENING);
  let push = fluid.sound_speed * fluid.sound_speed * fluid.support_radius * (own.w + other.w + ghost.compression - damping);
  take_push(ghost, push, 2.0 * fluid.viscosity * shear);
}

fn visit(index: u32) {
  let r = units_from_neighbour(index) / UNITS_PER_CELL;
  other = compressed[index];
  visit_ghosts(r, detour_between(screens, place, r, own.xyz, other.xyz, 0.0), own.xyz, other.xyz, 0.0);
}

// After find_ghost_walls.
fn visit_all_ghosts(index: u32) {
  for (ghost_wall = 0u; ghost_wall < ghost_wall_count; ghost_wall++) {
    own = compressed[index];
    visit_neighbours_near(position.xyz, own_ghost(position.xyz));
  }
}
