// Lists the sorted particles that touch solids, and what they touch.
#include "fluid/each_item.wgsl"
#include "fluid/sph/boundary_terms.wgsl"
#include "fluid/sph/boundary_facings.wgsl"
#include "space/store/sorted.wgsl"

var<uniform> guard: StepGuardView;
var<storage, read_write> touched: array<vec4u>;
var<storage, read_write> nearest_planes: array<vec4f>; // A normal, which is 0 for none, and a distance in support radii

fn item_count() -> u32 {
  return sorted_count();
}

fn work_on(index: u32) {
  find_touches(solid_point(place_of(sorted_positions[index].xyz)), fluid.support_radius, WET, NO_FIGURE, MAX_TOUCHES);
  nearest_planes[index] = select(vec4f(), vec4f(touches[0].normal, touches[0].distance / fluid.support_radius), touch_count != 0u);
  if (touch_count != 0u) {
    let item = atomicAdd(&touch_list.count, 1u);
    touch_list.particles[item] = index;
    touched[item] = packed_touches();
    note_facing(sorted_positions[index].xyz, touches[0].normal);
  }
}
