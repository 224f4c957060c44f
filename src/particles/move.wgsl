// Steps the particles of a batch that were born before this step, and removes those whose time is up.
// Also binds: arena, body_grid, frame, grid, job, obstacles, offsets, poses, records, shapes, species, surface_boxes,
//   surface_faces, surface_points, surface_velocities, tally
#include "particles/step.wgsl"

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let first = job.first_slot + first_item(group) * SLOTS_PER_LANE + lane;
  let end = min(first + SLOTS_PER_LANE * WORKGROUP_SIZE, job.first_newborn);
  // The next record is on its way while this one is worked on, which keeps the memory busy.
  var next = records[min(first, end - 1u)];
  for (var slot = first; slot < end; slot += WORKGROUP_SIZE) {
    let record = next;
    if (slot + WORKGROUP_SIZE < end) {
      next = records[slot + WORKGROUP_SIZE];
    }
    if (is_dead(record)) {
      continue;
    }
    if (slot < job.first_unexpired) {
      remove(slot);
    } else {
      advance(slot, decode(record), job.seconds);
    }
  }
}
