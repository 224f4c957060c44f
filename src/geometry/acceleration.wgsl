// Gravity as it seems in a frame that accelerates.
#include "geometry/moment.wgsl"
#include "gpu/table.wgsl"

var<uniform> acceleration: Acceleration;
var<table> acceleration_rows; // An acceleration with the seconds of its moment, and then the epochs

// A row's acceleration, and its time in s after `start`.
fn acceleration_row(row: u32, start: Moment) -> vec4f {
  let values = load_floats(acceleration_rows, 2u * row);
  return vec4f(values.xyz, in_seconds(since(start, Moment(load_ints(acceleration_rows, 2u * row + 1u).x, values.w)), acceleration.epoch));
}

// The mean over some seconds, which must be above 0. A record that is finer than the step then gives the right impulse.
fn apparent_gravity(start: Moment, seconds: f32) -> vec3f {
  var range = vec2u(0u, acceleration.rows);
  while (range.x < range.y) {
    let middle = (range.x + range.y) / 2u;
    range = select(vec2u(range.x, middle), vec2u(middle + 1u, range.y), acceleration_row(middle, start).w <= 0.0);
  }
  var sum = vec3f();
  var reached = 0.0;
  for (var next = range.x; reached < seconds; next++) {
    let before = acceleration_row(max(next, 1u) - 1u, start);
    let after = acceleration_row(min(next, acceleration.rows - 1u), start);
    let end = select(clamp(after.w, reached, seconds), seconds, next >= acceleration.rows);
    let share = saturate((0.5 * (reached + end) - before.w) / max(after.w - before.w, 1e-12));
    sum += (end - reached) * mix(before.xyz, after.xyz, share);
    reached = end;
  }
  return acceleration.gravity - sum / seconds;
}
