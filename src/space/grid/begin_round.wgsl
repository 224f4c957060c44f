// Notes which tiles there are before more are added, and empties the list of level 0. One invocation.
var<storage, read_write> tile_counts: TileCountsView;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main() {
  tile_counts.settled = tile_counts.fine;
  tile_counts.listed[0] = 0u;
}
