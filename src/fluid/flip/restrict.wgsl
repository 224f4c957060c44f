// Sums what the sweeps have left unsolved into the sources of the next coarser level. A lane takes one coarse cell.
// Also binds: flip, fluid, grid, level, stencils, tile_counts, tile_keys, tile_links, tile_lists, tiling
#include "fluid/flip/matrix.wgsl"
#include "space/grid/each_listed.wgsl"

var<uniform> solve: Solve;
var<volume> smoothed: r32float;
var<volume, read_write> sources: r32float;

fn is_wanted() -> bool {
  return solve.is_iterating != 0u;
}

fn left_at(tile: Tile, local: vec3i) -> f32 {
  let texel = texel_in(tile.slot, local);
  let row = stencil_at(texel);
  var below = vec3f();
  var above = vec3f();
#for kind DIMENSIONS
  const axis = kind * AXIS_STEP;
  below[axis] = textureLoad(smoothed, texel_near(tile, local - unit(axis)), 0).x;
  above[axis] = textureLoad(smoothed, texel_near(tile, local + unit(axis)), 0).x;
#end
  let left = textureLoad(sources, texel).x - row_times(row, textureLoad(smoothed, texel, 0).x, below, above);
  return select(0.0, left, row.sink > 0.0 && has_cell(tile, local));
}

fn work_on_tile(tile: Tile, lane: u32) {
  let coarse = in_block(lane, 2u);
  var sum = 0.0;
#for corner CORNER_COUNT
  sum += left_at(tile, 2 * coarse + in_block(corner, 1u));
#end
  textureStore(sources, texel_in(parent_of(tile.slot), corner_in_parent(tile) + coarse), vec4f(sum * (4.0 / f32(CORNERS))));
}
