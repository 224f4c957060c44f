// Sums the fluid's push on the fixed boxes and spheres that have names. The part of an image's force that lies
// along the way between the two particles cancels between them, and the rest comes from the mirrors.
#include "fluid/sph/force_images.wgsl"
#include "fluid/sph/boundary_terms.wgsl"
#include "fluid/sph/wall_listed.wgsl"
#include "solids/loads.wgsl"

var<private> pushes: mat3x3f;

fn take_push(image: Image, push: f32, drag: vec3f) {
  let along_normals = push * image.depths;
  let drags = image.used / dot(image.used, vec3f(1.0));
  for (var index = 0; index < 3; index++) {
    pushes[index] += falloff(image.distance) * (along_normals[index] * standing.normals[index] - drags[index] * drag);
  }
}

fn work_at_wall(index: u32) {
  if (!take_particle(index, 0)) {
    return;
  }
  find_mirrors(place);
  var named = vec3u(NO_FIGURE);
  for (var found = 0u; found < mirror_count; found++) {
    named[found] = obstacles.solids[mirror_solids[found]].figure;
  }
  if (all(named == vec3u(NO_FIGURE))) {
    return;
  }
  pushes = mat3x3f();
  visit_all_images(index);
  for (var found = 0u; found < mirror_count; found++) {
    if (named[found] != NO_FIGURE) {
      let impulse = -clock.step * fluid.gradient_scale * pushes[found];
      add_load(2u * named[found], vec4f(impulse, 0.0));
      add_load(2u * named[found] + 1u, vec4f(cross(arm_from(named[found], solid_point(place)), impulse), 0.0));
    }
  }
}
