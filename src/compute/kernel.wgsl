// The entry point of a user's kernel. A dispatch covers one window: consecutive items, and the workgroups
// whose tiles they lie in.
// Also binds: myriad_arrays, myriad_fault
#include "compute/fixed_point.wgsl"
#if MYRIAD_WINDOWS
#include "compute/window_faults.wgsl"
#end

@dynamic var<uniform> myriad_window: MyriadWindow;

struct Item {
  index: u32,      // x + width * (y + height * z), modulo 2^32
  index_high: u32, // The rest of it
  coord: vec3u,
  extent: vec3u,
  lane: u32,       // In the workgroup
  group: u32,      // The workgroup's number in the whole run
  valid: bool,     // False for a spare lane
}

fn myriad_unfold(number: u32, size: vec3u) -> vec3u {
  return vec3u(number % size.x, number / size.x % size.y, number / size.x / size.y);
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(num_workgroups) folds: vec3u, @builtin(local_invocation_index) lane: u32) {
  if (id.y * folds.x + id.x >= myriad_window.groups) {
    return;
  }
  let group = myriad_window.first_group + id.y * folds.x + id.x;
  let extent = myriad_window.extent;
#if MYRIAD_LINEAR
  let coord = vec3u(group * WORKGROUP_SIZE + lane, 0u, 0u);
  let inside = true;
#else
  let coord = myriad_unfold(group, (extent + WORKGROUP_SHAPE - 1u) / WORKGROUP_SHAPE) * WORKGROUP_SHAPE + myriad_unfold(lane, WORKGROUP_SHAPE);
  let inside = all(coord < extent);
#end
  let index = coord.x + extent.x * (coord.y + extent.y * coord.z);
  let valid = inside && index - myriad_window.first < myriad_window.count;
  myriad_begin(index);
  let item = Item(index, myriad_window.first_high, coord, extent, lane, group, valid);
#if MYRIAD_WHOLE_WORKGROUPS
  each(item);
#else
  if (valid) {
    each(item);
  }
#end
}
