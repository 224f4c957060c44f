// Starts the pressure solve from the sums of "fluid/flip/assemble.wgsl". One workgroup.
// Also binds: clock, exact_sums, flip, fluid, grid, tiling
#include "compute/exact_sum.wgsl"
#include "fluid/flip/time.wgsl"

var<storage, read_write> solve: Solve;
var<storage, read_write> datum_bits: i32;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(local_invocation_index) lane: u32) {
  let sums = take_sums(lane);
  if (lane != 0u) {
    return;
  }
  var next = Solve();
  next.liquid_cells = sums.z;
  next.is_iterating = u32(sums.z > 0.0);
  next.is_sealed = u32(sums.z > 0.0 && sums.w == 0.0);
  if (next.is_sealed != 0u) {
    next.mean_source = sums.x / sums.z * flip.cell / clock.step;
    next.mean_excess = sums.y / sums.z;
  }
  solve = next;
  datum_bits = select(0, 0x7F000000, next.is_sealed != 0u && flip.has_bodies == 0u);
}
