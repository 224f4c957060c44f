// Water that has no free surface cannot change its volume, so the means are taken off what it is asked to gain.
// Also binds: level, tile_counts, tile_keys, tile_links, tile_lists, tiling
#include "fluid/flip/each_wet_cell.wgsl"

var<uniform> solve: Solve;
var<volume, read_write> residual: r32float;
var<volume, read_write> excess: r32float;

fn is_wanted() -> bool {
  return solve.is_sealed != 0u;
}

fn work_on(tile: Tile, local: vec3i) {
  let texel = texel_in(tile.slot, local);
  textureStore(residual, texel, textureLoad(residual, texel) - solve.mean_source);
  textureStore(excess, texel, textureLoad(excess, texel) - solve.mean_excess);
}
