// If the host has queued too few iterations, has it take the step again with more. One invocation.
var<uniform> solve: Solve;
var<storage, read_write> guard: StepGuardView;
var<storage, read_write> tile_totals: TileTotals;
var<storage, read_write> reductions: StepReductionsView;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main() {
  if (guard.open == 0u) {
    return;
  }
  if (solve.is_iterating != 0u) {
    guard = StepGuardView(0u, 1u);
    tile_totals = TileTotals();
    reductions.peak_iterations = 1.5 * f32(solve.iterations);
  } else {
    reductions.iterations += solve.iterations;
    reductions.peak_iterations = max(f32(solve.iterations), 0.98 * reductions.peak_iterations);
  }
}
