// The bodies near a block, in the workgroup's memory and in any order.
#include "fluid/flip/blocks.wgsl"
#include "fluid/solid_point.wgsl"

var<workgroup> gathered: array<u32, MOST_LISTED>;
var<workgroup> gathering: atomic<u32>;
var<workgroup> gathered_count: u32;

fn middle_of_block(first_cell: vec3i) -> vec3i {
  return solid_point(place_in(first_cell + BLOCK / 2, vec3f()));
}

// All lanes call this. The includer defines `is_gathered(shape: u32, middle: vec3i) -> bool`. If the count that it returns is
// above MOST_LISTED, not all are there.
fn gather_bodies(lane: u32, is_wanted: bool, middle: vec3i, radius: f32) -> u32 {
  if (lane == 0u) {
    atomicStore(&gathering, 0u);
  }
  workgroupBarrier(); // The count is zero, and the last block is done with the list.
  var near = share_of_shapes_near(vec2u(lane, WORKGROUP_SIZE), 0u, middle, radius, frame.bodies_end);
  while (is_wanted && next_shape(&near)) {
    if (is_body(near.shape) && is_gathered(near.shape, middle)) {
      gathered[min(atomicAdd(&gathering, 1u), MOST_LISTED - 1u)] = near.shape;
    }
  }
  workgroupBarrier(); // The count is complete.
  if (lane == 0u) {
    gathered_count = atomicLoad(&gathering);
  }
  return workgroupUniformLoad(&gathered_count);
}
