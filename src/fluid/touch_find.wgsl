// Notes what each sorted particle touches.
#include "fluid/touch.wgsl"
#include "fluid/touch_each.wgsl"
#include "space/chunk.wgsl"

var<uniform> gate: GateView;
var<storage, read> entry_starts: array<u32>;
var<storage, read> sorted_positions: array<vec4u>;
var<storage, read_write> touched: array<vec4u>;
var<storage, read_write> nearest_planes: array<vec4f>; // A normal, which is 0 for none, and a distance in reaches

fn particle_count() -> u32 {
  return entry_starts[chunk.table_entries];
}

fn work_on(index: u32) {
  find_touches(solid_point(place_of(sorted_positions[index].xyz)), fluid.reach, WET, NO_FIGURE, MAX_TOUCHES);
  touched[index] = packed_touches();
  nearest_planes[index] = select(vec4f(), vec4f(touches[0].normal, touches[0].distance / fluid.reach), touch_count != 0u);
}
