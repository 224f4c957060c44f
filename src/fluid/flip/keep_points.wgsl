// Notes where the points of the shapes that deform are before they move, or else the poses.
#include "gpu/dispatch.wgsl"
#include "gpu/table.wgsl"

var<uniform> point_count: u32;
var<table> surface_points;
var<table, write> old_points;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let row = first_item(group) + lane;
  if (row < point_count) {
    store_words(old_points, row, load_words(surface_points, row));
  }
}
