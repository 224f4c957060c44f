// One pass of the radix sort, on one window.
#include "compute/sort_keys.wgsl"
#include "gpu/dispatch.wgsl"

const DIGITS = 256u;

var<uniform> job: RadixJob;

fn digit_of(key: u32) -> u32 {
  return (key >> job.shift) & job.mask;
}
