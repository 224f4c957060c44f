// Marks the sample points that lie inside a solid.
#include "fluid/model.wgsl"
#include "fluid/probe.wgsl"

var<storage, read_write> solids: array<u32>;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let sample = first_item(group) + lane;
  if (sample >= probe.samples) {
    return;
  }
  let place = sample_place(sample);
  var solid = distance_to_obstacles(place) < -0.5 * fluid.spacing;
  if (probe.samples > 1u) {
    // Half a pitch of slack makes a column notice a plate that lies between two of its points.
    let half_pitch = 0.5 * probe.pitch * grid.stretch.z;
    for (var index = obstacles.wall_count; index < obstacles.count; index++) {
      let span = span_along(gaps_to_obstacle(index, place), obstacles.solids[index].radius, vec3f(0.0, 0.0, 1.0));
      solid |= span.x <= span.y && span.x < half_pitch && span.y >= -half_pitch;
    }
  }
  solids[sample] = u32(solid);
}
