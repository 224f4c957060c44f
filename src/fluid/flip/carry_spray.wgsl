// Completes the sums of "fluid/flip/splash.wgsl" on each rigid solid with what it has left for later, and notes in place
// of the count for how many seconds they have gathered.
// Also binds: clock, flip, fluid, frame, grid, load_window, loads, spray_loads, tiling
#include "collision/frame.wgsl"
#include "collision/loads.wgsl"
#include "fluid/flip/spray.wgsl"
#include "gpu/dispatch.wgsl"

var<uniform> guard: StepGuardView;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let shape = first_item(group) + lane;
  if (guard.open != 0u && shape < frame.bodies_end) {
    add_load(2u * shape, share_left() * vec4f(load_floats(spray_loads, 2u * shape).xyz, 0.0));
    add_load(2u * shape + 1u, share_left() * load_floats(spray_loads, 2u * shape + 1u) + vec4f(0.0, 0.0, 0.0, kick()));
  }
}
