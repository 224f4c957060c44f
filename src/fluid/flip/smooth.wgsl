// Red-black Gauss-Seidel sweeps within each tile, for the multigrid V-cycle (McAdams, Sifakis & Teran 2010). On the way
// down they start from zero. On the way up they start from that result plus the coarser level's, hold the cells of other
// tiles fixed, and take the colours in reverse, which keeps the cycle symmetric. A lane has one cell of each colour.
// Also binds: flip, fluid, grid, level, stencils, tile_counts, tile_keys, tile_links, tile_lists, tiling
#include "fluid/flip/matrix.wgsl"
#include "fluid/flip/rim.wgsl"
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

// The rim is to hold the values of the cells beyond it.
fn load_start(tile: Tile, lane: u32, second_cell: vec3i) {
  let parent = tile_of(parent_of(tile.slot), tile.coordinates >> vec3u(1u), level + 1u);
  values[1][lane] = start_at(tile, parent, min(second_cell, tile.extent - 1));
  rim[lane] = start_at(tile, parent, cell_beyond(tile, lane));
  let face = lane + WORKGROUP_SIZE;
  if (face < RIM_FACES) {
    rim[face] = start_at(tile, parent, cell_beyond(tile, face));
  }
}
#end

// What the grid holds for a cell. Both of a lane's are loaded before it waits for either.
struct Given {
  row: Stencil,
  source: f32,
}

fn given_at(texel: vec3i) -> Given {
#if RISING
  return Given(stencil_at(texel), textureLoad(sources, texel, 0).x);
#else
  return Given(stencil_at(texel), textureLoad(sources, texel).x);
#end
}

fn equation_at(tile: Tile, local: vec3i, given: Given) -> Equation {
  if (!has_cell(tile, local)) {
    return Equation();
  }
  let row = given.row;
#if FALLING
  keep_rim_weights(tile, local, row);
#end
  let diagonal = dot(row.low + row.high, vec3f(1.0)) + row.sink;
  if (diagonal == 0.0) {
    return Equation();
  }
  let low = select(row.low, vec3f(), local == vec3i());
  let high = select(row.high, vec3f(), local == tile.extent - 1);
  var source = given.source;
#if RISING
#for kind DIMENSIONS
  const axis = kind * AXIS_STEP;
  if (row.low[axis] != low[axis]) {
    source += row.low[axis] * rim[rim_face(local, axis, false)];
  }
  if (row.high[axis] != high[axis]) {
    source += row.high[axis] * rim[rim_face(local, axis, true)];
  }
#end
#else
  if (level > 0u) {
    source = restricted_source(tile, local, row);
    textureStore(sources, texel_in(tile.slot, local), vec4f(source));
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
  let first_given = given_at(texel_in(tile.slot, first_cell));
  let second_given = given_at(texel_in(tile.slot, second_cell));
#if RISING
  load_start(tile, lane, second_cell);
  workgroupBarrier(); // The equations read the rim, and the first colour the second.
#end
  let first = equation_at(tile, first_cell, first_given);
  let second = equation_at(tile, second_cell, second_given);
#if RISING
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
