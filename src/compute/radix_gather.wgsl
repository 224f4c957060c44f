// Copies into the job's window what belongs there of another, which was ordered by itself. That is one range
// of it, since its runs keep their order in the whole.
// Also binds: job
#include "compute/radix_digits.wgsl"

var<storage, read> runs: array<Run>;
var<storage, read> digit_starts: array<u32>;
var<storage, read> keys: array<u32>;
var<storage, read_write> sorted_keys: array<u32>;
#if VALUES
var<storage, read> values: array<u32>;
var<storage, read_write> sorted_values: array<u32>;
#end

var<workgroup> range: array<atomic<u32>, 2>;
var<workgroup> displacements: array<u32, DIGITS>;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  if (lane < 2u) {
    atomicStore(&range[lane], 0u);
  }
  workgroupBarrier(); // The range is zero before anyone adds to it.
  let run = runs[lane];
  let start = digit_starts[lane] + run.earlier;
  displacements[lane] = start - run.start - job.first;
  atomicAdd(&range[0], clamp(job.first, start, start + run.count) - start);
  atomicAdd(&range[1], clamp(job.first + job.count, start, start + run.count) - start);
  workgroupBarrier(); // The range and the displacements are complete.
  let end = atomicLoad(&range[1]);
  for (var index = atomicLoad(&range[0]) + first_item(group) + lane; index < end; index += items_in_dispatch(group)) {
    let key = keys[index];
    let destination = displacements[digit_of(to_order(key))] + index;
    sorted_keys[destination] = key;
#if VALUES
    sorted_values[destination] = values[index];
#end
  }
}
