// Reports a cell where the pressure solve has failed, or where sealed water is squeezed, and finds the datum.
// Also binds: clock, flip, fluid, grid, level, reductions, tile_counts, tile_keys, tile_links, tile_lists, tiling
#include "fluid/flip/datum.wgsl"
#include "fluid/flip/each_wet_cell.wgsl"
#include "fluid/flip/formats.wgsl"
#include "fluid/flip/time.wgsl"
#include "fluid/reductions.wgsl"

var<uniform> guard: StepGuardView;
var<uniform> solve: Solve;
var<storage, read_write> datum_bits: atomic<i32>;
var<volume> cells: rg32uint;
var<volume> pressure: r32float;
var<volume> residual: r32float;

// Water with a free surface gives a tenth of this at most, even if the whole domain's length of it stops in one step.
const MOST_STRAIN = 2e-3;
const MOST_MEAN_EXCESS = 0.1;

fn is_wanted() -> bool {
  return guard.open != 0u;
}

fn work_on(tile: Tile, local: vec3i) {
  let texel = texel_in(tile.slot, local);
  let cell = unpack_cell(textureLoad(cells, texel, 0));
  if (cell.depth <= 0.0) {
    return;
  }
  let own = textureLoad(pressure, texel, 0).x;
  let place = place_in(cell_in(tile, local), vec3f(0.5));
  let is_whole = all(min(cell.low, cell.high) == vec3f(AXES));
  let is_squeezed = flip.compliance * own * clock.step / flip.cell > MOST_STRAIN || solve.mean_excess > MOST_MEAN_EXCESS;
  if (is_whole && is_squeezed) {
    report_fault(FAULT_SQUEEZE, place, 0.0, 0.0);
  } else if (solve.has_failed != 0u) {
    // The error is above its mean in some cell.
    let left = textureLoad(residual, texel, 0).x;
    if (magnitude_bits(left * left * solve.liquid_cells / flip.compliance) >= magnitude_bits(solve.goal)) {
      report_fault(select(FAULT_NO_CONVERGENCE, FAULT_SQUEEZE, solve.is_sealed != 0u), place, 0.0, 0.0);
    }
  }
  if (solve.is_sealed != 0u && flip.has_bodies == 0u) {
    atomicMin(&datum_bits, in_order(bitcast<i32>(own)));
  }
}
