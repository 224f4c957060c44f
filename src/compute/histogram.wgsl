// Adds one window of items to one window of counts. Few bins are counted in workgroup memory first.
#include "gpu/dispatch.wgsl"

var<uniform> job: HistogramJob;
var<storage, read> items: array<u32>;
var<storage, read_write> counts: array<atomic<u32>>;

fn bin_of(bits: u32) -> u32 {
#if FLOATS
  let item = bitcast<f32>(bits);
  let is_number = (bits & 0x7FFFFFFFu) <= 0x7F800000u;
  let bin = min(u32((item - job.low) * job.bins_per_unit), job.bins - 1u);
  return select(0xFFFFFFFFu, bin, is_number && item >= job.low && item <= job.high);
#else
  return bits;
#end
}

#if FEW_BINS
var<workgroup> own_counts: array<atomic<u32>, MAX_FEW_BINS>;
#end

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
#if FEW_BINS
  for (var bin = lane; bin < job.bins; bin += WORKGROUP_SIZE) {
    atomicStore(&own_counts[bin], 0u);
  }
  workgroupBarrier(); // The counts are zero before anyone adds to them.
#end
  for (var index = first_item(group) + lane; index < arrayLength(&items); index += items_in_dispatch(group)) {
    let bin = bin_of(items[index]) - job.first_bin;
    if (bin < arrayLength(&counts)) {
#if FEW_BINS
      atomicAdd(&own_counts[bin], 1u);
#else
      atomicAdd(&counts[bin], 1u);
#end
    }
  }
#if FEW_BINS
  workgroupBarrier(); // The workgroup's counts are complete.
  for (var bin = lane; bin < job.bins; bin += WORKGROUP_SIZE) {
    atomicAdd(&counts[bin], atomicLoad(&own_counts[bin]));
  }
#end
}
