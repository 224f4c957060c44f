// The vectors of one iteration of the conjugate gradient method.
// Also binds: level, tile_counts, tile_keys, tile_links, tile_lists, tiling
#include "fluid/flip/each_wet_cell.wgsl"

var<uniform> solve: Solve;
var<volume> correction: r32float;
var<volume> image: r32float;
var<volume, read_write> search: r32float;
var<volume, read_write> search_image: r32float;
var<volume, read_write> pressure: r32float;
var<volume, read_write> residual: r32float;

fn is_wanted() -> bool {
  return solve.is_updating != 0u;
}

fn work_on(tile: Tile, local: vec3i) {
  let texel = texel_in(tile.slot, local);
  var direction = vec2f(textureLoad(correction, texel, 0).x, textureLoad(image, texel, 0).x);
  var so_far = 0.0;
  if (solve.iterations > 1u) {
    direction += solve.beta * vec2f(textureLoad(search, texel).x, textureLoad(search_image, texel).x);
    so_far = textureLoad(pressure, texel).x;
  }
  textureStore(search, texel, direction.xxxx);
  textureStore(search_image, texel, direction.yyyy);
  textureStore(pressure, texel, vec4f(so_far + solve.alpha * direction.x));
  textureStore(residual, texel, textureLoad(residual, texel) - solve.alpha * direction.y);
}
