// Makes a particle of each given point that is in no solid and no volume.
// Also binds: body_grid, fluid, frame, grid, header, job, obstacles, payloads, poses, positions, reductions, shapes,
//   surface_boxes, surface_faces, surface_points, surface_velocities, volumes
#include "fluid/seeding.wgsl"

var<storage, read> points: array<vec4u>; // A position with its id, and then a payload

fn is_free(place: Place) -> bool {
  var free = is_outside_solids(place);
  for (var volume = 0u; volume < volumes.count; volume++) {
    free &= !is_in_volume(volume, place);
  }
  return free;
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let item = first_item(group) + lane;
  let row = 2u * min(item, job.sites.x - 1u);
  let place = place_near(job.origin, points[row].xyz);
  let wanted = item < job.sites.x && is_free(place);
  let slot = append_slot(lane, wanted);
  if (wanted && slot < arrayLength(&positions)) {
    let payload = bitcast<vec4f>(points[row + 1u]);
    positions[slot] = points[row];
    payloads[slot] = payload;
    report(place, payload.xyz, fluid.gravity, payload.w);
  }
}
