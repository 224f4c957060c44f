// Lets the cells at an emitter's mouth give out water. The new particles come to fill their place, so the pressure must
// not hold back what leaves.
// Also binds: clock, emitter, flip, fluid, grid, level, obstacles, schedule, tile_counts, tile_keys, tile_links,
//   tile_lists, tiling
#include "fluid/emitter.wgsl"
#include "fluid/flip/each_wet_cell.wgsl"
#include "fluid/flip/formats.wgsl"
#include "fluid/flip/model.wgsl"

var<uniform> guard: StepGuardView;
var<volume> cells: rg32uint;
var<volume> transferred: wide;
var<volume, read_write> residual: r32float;

fn is_wanted() -> bool {
  return guard.open != 0u && ticks_flowing_in_step() != 0u;
}

fn work_on(tile: Tile, local: vec3i) {
  let offset = 2.0 * vector_between(emitter.centre, place_in(cell_in(tile, local), vec3f(0.5)));
  let ahead = dot(offset, emitter.normal);
  if (abs(ahead) > 1.25 || distance(offset, ahead * emitter.normal) > 2.0 * emitter.radius + 0.5) {
    return;
  }
  let texel = texel_in(tile.slot, local);
  let cell = unpack_cell(textureLoad(cells, texel, 0));
  if (cell.depth <= 0.0) {
    return;
  }
  var outflows = -cell.low * unpack_transferred(load_transferred(texel)).velocity;
#for kind DIMENSIONS
  const axis = kind * AXIS_STEP;
  outflows[axis] += cell.high[axis] * unpack_transferred(load_transferred(texel_near(tile, local + unit(axis)))).velocity[axis];
#end
  textureStore(residual, texel, textureLoad(residual, texel) + clamp(dot(outflows, 1.0 / aspect()), 0.0, emitter.speed));
}
