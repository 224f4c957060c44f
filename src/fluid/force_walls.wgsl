// Gives each particle in the chunk's own cells a slot in it, and sums the acceleration from the images
// behind the walls.
#include "compute/append.wgsl"
#include "fluid/force_images.wgsl"

var<storage, read_write> handovers: array<Handover>;
var<storage, read_write> header: ListHeader;
var<storage, read_write> positions: array<vec4u>;

var<private> sum: vec3f;

fn reserve(count: u32) -> u32 {
  return atomicAdd(&header.count, count);
}

fn take_push(image: Image, push: f32, drag: vec3f) {
  sum += falloff(image.distance) * (push * image.arm - drag);
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let index = first_item(group) + lane;
  let owned = take_particle(index, 0);
  let slot = append_slot(lane, owned);
  if (!owned) {
    return;
  }
  sum = vec3f();
  find_mirrors(place);
  visit_all_images(index);
  positions[slot] = position;
  handovers[index] = Handover(fluid.gradient_scale * sum, slot);
}
