#include "geometry/moment.wgsl"

var<uniform> time_step: TimeStep;

fn end_of_step() -> Moment {
  return Moment(time_step.end_epochs, select(time_step.end_seconds, time_step.end_time, time_step.end_epochs == 0));
}

// From a moment to the end of the step.
fn seconds_since(start: Moment, epoch: f32) -> f32 {
  return in_seconds(since(start, end_of_step()), epoch);
}
