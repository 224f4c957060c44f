// Finds the curvatures of the surfaces. A blur of variance s^2 moves a surface inwards by s^2 / 2 times its curvature, as in the
// threshold dynamics of Merriman, Bence and Osher (1992). Two blurs are compared, so that the particles' disorder is in neither. A
// solid counts as liquid by (1 + cos theta) / 2, which gives Young's contact angle on a solid of any shape (Xu, Wang & Wang 2017).
// Also binds: blends, flip, fluid, grid, materials, plane_shapes, planes, tile_keys, tile_links, tile_totals, tiling
#include "fluid/flip/blends.wgsl"
#include "fluid/flip/formats.wgsl"
#include "fluid/flip/walls.wgsl"
#include "space/grid/each_cell.wgsl"

var<volume> classes: rg32uint;
// The curvature of the free surface. Then, between two liquids, a weighted curvature and its weight.
var<volume, write> curvatures: rg32uint;

// The variances of the binomial weights of seven cells, and of three.
const VARIANCES = vec2f(1.5, 0.5);

fn depth_at(texel: vec3i) -> f32 {
  return unpack_measure(textureLoad(classes, texel, 0)).depth;
}

// Of a cell's open part. The depth of a cell that a solid cuts counts the solid as filled, so there the volume is asked.
fn liquid_share_at(texel: vec3i) -> f32 {
  let cell = unpack_measure(textureLoad(classes, texel, 0));
  let by_volume = 0.5 + 1.25 * (0.5 + cell.excess / max(cell.room, 0.05));
  return select(0.0, saturate(select(cell.depth + 0.5, by_volume, cell.room < 0.8)), cell.depth != 0.0);
}

// `local` may lie several cells outside the tile.
fn texel_around(tile: Tile, local: vec3i) -> vec3i {
  let below = local < vec3i();
  let above = local >= tile.extent;
  let edge = texel_near(tile, clamp(local, vec3i(-1), tile.extent));
  // The last tile of a period may be only two cells wide.
  let extent_above = tile_of(NO_TILE, select(vec3i(), tile.coordinates + 1, 8 * tile.coordinates + TILE < tiling.period), 0u).extent;
  return edge + select(select(vec3i(), min(local - tile.extent, extent_above - 1), above), max(local + 1, 1 - tile.extent_below), below);
}

// The share of a cell that is not solid. Cells deep in a solid have no plane, and may have no tile.
fn open_share(cell: vec3i, texel: vec3i, own: Plane, offset: vec3f) -> f32 {
  let gaps = wall_gaps(cell);
  let lengths = saturate(gaps.low + 0.5) * saturate(gaps.high + 0.5);
  let plane = plane_at(texel);
  let height = select(plane.distance, min(plane.distance, height_over(own, offset)), exists(own) && !are_alike(own, plane));
  return lengths.x * lengths.y * lengths.z * saturate(height + 0.5);
}

// The sum of the principal curvatures, which is positive for a drop, from the shares of the inner side under each blur. These had
// a variance before. A series for the inverse of the normal distribution turns them into distances.
fn curvature_for(shares: vec2f, variance: f32) -> f32 {
  let logits = clamp(log(max(shares, vec2f(1e-3)) / max(1.0 - shares, vec2f(1e-3))), vec2f(-4.0), vec2f(4.0));
  let depths = sqrt(VARIANCES + variance) * 0.6267 * logits / (1.0 + 0.016 * logits * logits);
  return clamp(2.0 * (depths.y - depths.x) / (VARIANCES.x - VARIANCES.y), -1.5, 1.5);
}

// `range` has the least and the greatest tension round a cell, and `blurred` its means.
fn bend_between_liquids(range: vec2f, blurred: vec2f) -> vec2f {
  let shares = saturate((blurred - range.x) / max(range.y - range.x, 1e-30));
  let weight = 4.0 * shares.y * (1.0 - shares.y);
  return weight * weight * vec2f(curvature_for(shares, 1.0 / 6.0), 1.0);
}

fn blur(tile: Tile, local: vec3i) -> vec4u {
  let own = blend_at(texel_in(tile.slot, local));
  let plane = plane_at(texel_in(tile.slot, local));
  var binomial = array(20.0, 15.0, 6.0, 1.0);
  var wet = vec2f();
  var liquid = vec2f(1e-6);
  var tensions = vec2f();
  var range = vec2f(own.tension);
  for (var tap = 0u; tap < select(49u, 343u, THREE_DIMENSIONS); tap++) {
    let offset = (vec3i(vec3u(tap % 7u, tap / 49u, tap / 7u % 7u)) - 3) * AXES;
    var weights = vec2f(1.0);
    for (var axis = 0u; axis < 3u; axis += AXIS_STEP) {
      weights *= vec2f(binomial[abs(offset[axis])] / 64.0, f32(max(2 - abs(offset[axis]), 0)) / 4.0);
    }
    let texel = texel_around(tile, local + offset);
    let open = open_share(cell_in(tile, local + offset), texel, plane, vec3f(offset) * aspect());
    let filled = open * liquid_share_at(texel);
    wet += weights * (filled + (1.0 - open) * 0.5 * (1.0 + own.wetting));
    if (materials.count > 1u && filled > 0.0) {
      let tension = blend_at(texel).tension;
      liquid += weights * filled;
      tensions += weights * filled * tension;
      range = vec2f(min(range.x, tension), max(range.y, tension));
    }
  }
  return vec4u(bitcast<u32>(curvature_for(wet, 1.0 / 12.0)), pack2x16float(bend_between_liquids(range, tensions / liquid)), 0u, 0u);
}

fn work_on(tile: Tile, local: vec3i) {
  let texel = texel_in(tile.slot, local);
  let depth = depth_at(texel);
  let tension = blend_at(texel).tension;
  var is_at_surface = false;
  for (var side = 0u; side < 2u * DIMENSIONS; side++) {
    let other = texel_near(tile, local + select(1, -1, side % 2u == 1u) * unit(side / 2u * AXIS_STEP));
    is_at_surface |= depth * depth_at(other) < 0.0 || (min(depth, depth_at(other)) > 0.0 && abs(blend_at(other).tension - tension) > 1e-3 * tension);
  }
  var words = vec4u();
  if (is_at_surface) {
    words = blur(tile, local);
  }
  textureStore(curvatures, texel, words);
}
