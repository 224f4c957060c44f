// Sets the gravity that the fluid feels in the step under way, or at a stop for the probes. One invocation.
// Also binds: acceleration, acceleration_rows, clock
#include "fluid/now.wgsl"
#include "fluid/ticks.wgsl"
#include "geometry/acceleration.wgsl"

var<uniform> grid: Grid;
var<storage, read_write> fluid: Fluid;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main() {
  let is_stop = clock.step_ticks == 0u;
  // Where velocities hold in the middle of a step, forces act from the last middle to this one.
  let earlier = select(0.0, 0.5 * clock.previous_step, LEAPFROGS && !is_stop);
  let start = since(Moment(0, earlier), moment_at(step_start(), fluid.epoch_bits, fluid.tick));
  fluid.gravity = apparent_gravity(start, select(select(clock.step, earlier + 0.5 * clock.step, LEAPFROGS), fluid.tick, is_stop));
  fluid.settled_gravity = select(fluid.gravity, vec3f(), grid.period != vec3i());
}
