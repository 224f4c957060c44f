// Notes where each digit's run lies in a window that was ordered by itself. Windows come one after another.
// Also binds: job
#include "compute/radix_digits.wgsl"

var<storage, read> table: array<u32>;
var<storage, read_write> digit_counts: array<u32>;
var<storage, read_write> runs: array<Run>;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(local_invocation_index) digit: u32) {
  let start = table[digit * job.tiles];
  var end = job.count;
  if (digit + 1u < DIGITS) {
    end = table[(digit + 1u) * job.tiles];
  }
  let earlier = select(digit_counts[digit], 0u, job.first == 0u);
  runs[digit] = Run(start, end - start, earlier);
  digit_counts[digit] = earlier + end - start;
}
