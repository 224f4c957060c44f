// Samples the signed distance to shape 0 for a run of cells.
// Also binds: body_grid, frame, poses, shapes, surface_boxes, surface_faces, surface_points, surface_velocities
#include "gpu/dispatch.wgsl"
#include "collision/rays.wgsl"

var<uniform> job: FieldJob;
var<storage, read_write> distances: array<f32>;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let item = first_item(group) + lane;
  if (item >= arrayLength(&distances)) {
    return;
  }
  let index = job.first + item;
  let cell = vec3u(index % job.cells.x, index / job.cells.x % job.cells.y, index / job.cells.x / job.cells.y);
  let point = moved_by(vec3i(), (vec3f(cell) + 0.5) * job.cell_size);
  let distance = min(abs(nearest_on_shape(0u, point, job.band).distance), job.band);
  distances[item] = select(distance, -distance, is_in_solid(point, RIGID));
}
