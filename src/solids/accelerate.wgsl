// Sets the gravity that the solids feel in the time step. One invocation.
// Also binds: acceleration, acceleration_rows, time_step
#include "geometry/acceleration.wgsl"
#include "rigid/end_of_step.wgsl"

var<storage, read_write> frame: Frame;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main() {
  if (time_step.dt > 0.0) {
    frame.gravity = apparent_gravity(since(Moment(0, time_step.dt), end_of_step()), time_step.dt);
  }
}
