// The acceleration that an image behind a wall gives a particle, by the equation of "force.wgsl", before it is
// scaled by the falloff and fluid.gradient_scale. The including shader defines
// `fn take_push(image: Image, push: f32, drag: vec3f)`, for an acceleration of push * image.arm - drag.
#include "fluid/sph/ghost_particles.wgsl"
#include "fluid/sph/pairs.wgsl"

var<storage, read> compressed: array<vec4f>;

var<private> own: vec4f;
var<private> other: vec4f;

fn visit_image(image: Image) {
  // Water under tension lets go of an overhang, or it would hang from ceilings.
  if (image.overhangs && own.w + other.w < 0.0) {
    return;
  }
  let shear = own.xyz - image.velocity;
  let parting = select(image.parting, dot(image.arm, shear), fluid.no_slip != 0u);
  let damping = 0.5 * fluid.artificial_viscosity / fluid.sound_speed * min(parting, 0.0) / (image.distance * image.distance + SOFTENING);
  let push = fluid.sound_speed * fluid.sound_speed * fluid.support_radius * (own.w + other.w + image.compression - damping);
  take_push(image, push, 2.0 * fluid.viscosity * shear);
}

fn visit(index: u32) {
  let r = units_from_neighbour(index) / UNITS_PER_CELL;
  other = compressed[index];
  visit_images(r, detour_between(screens, place, r, own.xyz, other.xyz, 0.0), own.xyz, other.xyz, 0.0);
}

// After find_mirrors.
fn visit_all_images(index: u32) {
  for (mirror = 0u; mirror < mirror_count; mirror++) {
    own = compressed[index];
    visit_neighbours_near(position.xyz, own_image(position.xyz));
  }
}
