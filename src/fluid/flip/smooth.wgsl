// Red-black Gauss-Seidel sweeps within each tile, for the multigrid V-cycle (McAdams, Sifakis & Teran 2010). On the way
// down they start from zero. On the way up they start from that result plus the coarser level's, hold the cells of other
// tiles fixed, and take the colours in reverse, which keeps the cycle symmetric. A lane has one cell of each colour.
// Also binds: flip, fluid, grid, level, stencils, tile_counts, tile_keys, tile_links, tile_lists, tiling
#include "fluid/flip/matrix.wgsl"
#include "space/grid/each_listed.wgsl"

var<uniform> solve: Solve;
var<volume, read_write> solution: r32float;
#if RISING
var<volume> sources: r32float;
var<volume> smoothed: r32float;
#else
var<volume, read_write> sources: r32float;
var<volume, write> smoothed: r32float;
#include "fluid/flip/restrict.wgsl"
#end

var<workgroup> values: array<array<f32, WORKGROUP_SIZE>, 2>;

// With what lies outside the tile in the source, and all divided by the diagonal.
struct Equation {
  low: vec3f,
  high: vec3f,
  source: f32,
  diagonal: f32,
}

fn is_wanted() -> bool {
  return solve.is_iterating != 0u;
}

#if RISING
fn start_at(tile: Tile, parent: Tile, local: vec3i) -> f32 {
  let coarse = corner_in_parent(tile) + ((local + vec3i(local >= tile.extent)) >> vec3u(1u));
  return textureLoad(smoothed, texel_near(tile, local), 0).x + textureLoad(solution, texel_near(parent, coarse)).x;
}
#end

fn equation_at(tile: Tile, parent: Tile, local: vec3i) -> Equation {
  if (!has_cell(tile, local)) {
    return Equation();
  }
  let texel = texel_in(tile.slot, local);
  let row = stencil_at(texel);
  let diagonal = dot(row.low + row.high, vec3f(1.0)) + row.sink;
  if (diagonal == 0.0) {
    return Equation();
  }
  let low = select(row.low, vec3f(), local == vec3i());
  let high = select(row.high, vec3f(), local == tile.extent - 1);
#if RISING
  var source = textureLoad(sources, texel, 0).x;
#for kind DIMENSIONS
  const axis = kind * AXIS_STEP;
  if (row.low[axis] != low[axis]) {
    source += row.low[axis] * start_at(tile, parent, local - unit(axis));
  }
  if (row.high[axis] != high[axis]) {
    source += row.high[axis] * start_at(tile, parent, local + unit(axis));
  }
#end
#else
  var source: f32;
  if (level == 0u) {
    source = textureLoad(sources, texel).x;
  } else {
    source = restricted_source(tile, local, row);
    textureStore(sources, texel, vec4f(source));
  }
#end
  return Equation(low / diagonal, high / diagonal, source / diagonal, diagonal);
}

fn value_of(colour: u32, lane: u32) -> f32 {
  return values[colour][lane % WORKGROUP_SIZE];
}

// `is_odd` is 1 if the cell is the second of its lane's two along x.
fn relaxed(equation: Equation, colour: u32, lane: u32, is_odd: u32) -> f32 {
  const LAYER = WORKGROUP_SIZE / 8u;
  let other = 1u - colour;
  var value = equation.source + equation.low.x * value_of(other, lane + is_odd - 1u) + equation.high.x * value_of(other, lane + is_odd) +
              equation.low.z * value_of(other, lane - LAYER) + equation.high.z * value_of(other, lane + LAYER);
  if (THREE_DIMENSIONS) {
    value += equation.low.y * value_of(other, lane - 4u) + equation.high.y * value_of(other, lane + 4u);
  }
  return value;
}

fn relax(equation: Equation, colour: u32, lane: u32, is_odd: u32) {
  values[colour][lane] = relaxed(equation, colour, lane, is_odd);
  workgroupBarrier(); // The other colour reads this one next.
}

fn work_on_tile(tile: Tile, lane: u32) {
  let pair = in_block(2u * lane, 3u);
  let first_is_odd = (u32(pair.y + pair.z) + u32(RISING)) & 1u;
  let first_cell = pair + vec3i(i32(first_is_odd), 0, 0);
  let second_cell = pair + vec3i(i32(1u - first_is_odd), 0, 0);
  let parent = tile_of(parent_of(tile.slot), tile.coordinates >> vec3u(1u), level + 1u);
  let first = equation_at(tile, parent, first_cell);
  let second = equation_at(tile, parent, second_cell);
#if RISING
  values[1][lane] = start_at(tile, parent, min(second_cell, tile.extent - 1));
  workgroupBarrier(); // The first colour reads these.
  relax(first, 0u, lane, first_is_odd);
#else
  values[0][lane] = first.source;
  workgroupBarrier(); // The second colour reads these.
#end
  relax(second, 1u, lane, 1u - first_is_odd);
  for (var sweep = 1u; sweep < SWEEPS; sweep++) {
    relax(first, 0u, lane, first_is_odd);
    relax(second, 1u, lane, 1u - first_is_odd);
  }
#if COARSEST
  relax(first, 0u, lane, first_is_odd);
#end
#if FALLING
  textureStore(smoothed, texel_in(tile.slot, first_cell), vec4f(values[0][lane]));
  textureStore(smoothed, texel_in(tile.slot, second_cell), vec4f(values[1][lane]));
  // The second colour has just been solved.
  leave_sums(tile, lane, first.diagonal * (relaxed(first, 0u, lane, first_is_odd) - values[0][lane]));
#else
  textureStore(solution, texel_in(tile.slot, first_cell), vec4f(values[0][lane]));
  textureStore(solution, texel_in(tile.slot, second_cell), vec4f(values[1][lane]));
#end
}
