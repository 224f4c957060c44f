// Notes what each sorted particle touches.
#include "fluid/touch.wgsl"
#include "gpu/dispatch.wgsl"
#include "space/chunk.wgsl"

var<uniform> gate: GateView;
var<storage, read> entry_starts: array<u32>;
var<storage, read> sorted_positions: array<vec4u>;
var<storage, read_write> touched: array<vec4u>;
var<storage, read_write> nearest_planes: array<vec4f>; // A normal, which is 0 for none, and a distance in reaches

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let index = first_item(group) + lane;
  if (gate.open == 0u || index >= entry_starts[chunk.table_entries]) {
    return;
  }
  find_touches(solid_point(place_of(sorted_positions[index].xyz)), fluid.reach, WET, NO_FIGURE, MAX_TOUCHES);
  touched[index] = packed_touches();
  nearest_planes[index] = select(vec4f(), vec4f(touches[0].normal, touches[0].distance / fluid.reach), touch_count != 0u);
}
