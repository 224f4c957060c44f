// Ends the adding of tiles, and shuts the guard if they did not fit. One invocation.
var<storage, read_write> guard: StepGuardView;
var<storage, read_write> tile_counts: TileCountsView;
var<storage, read_write> tile_totals: TileTotals;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main() {
  if (guard.open != 0u && tile_counts.overflowed != 0u) {
    guard = StepGuardView(0u, 1u);
  }
  tile_totals = TileTotals(guard.open * (tile_counts.fine - tile_counts.ghosts), guard.open * tile_counts.coarse, guard.open * tile_counts.marked);
  tile_counts.listed[0] = 0u;
}
