// Sums the acceleration from the images behind the walls.
#include "fluid/sph/force_images.wgsl"
#include "fluid/sph/wall_listed.wgsl"

var<storage, read_write> handovers: array<Handover>;

var<private> sum: vec3f;

fn take_push(image: Image, push: f32, drag: vec3f) {
  sum += falloff(image.distance) * (push * image.arm - drag);
}

fn work_at_wall(index: u32) {
  if (!take_particle(index, 0)) {
    return;
  }
  sum = vec3f();
  find_mirrors(place);
  visit_all_images(index);
  handovers[index].wall_acceleration = fluid.gradient_scale * sum;
}
