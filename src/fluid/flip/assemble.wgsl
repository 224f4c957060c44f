// Sets up the two Poisson problems of a step, with cut cells (Batty, Bertails & Bridson 2007), and lists the tiles that
// have liquid. One gives the pressure, and the other the shifts that even out the density (Kugelstadt et al. 2019).
// Also binds: blends, classes, clock, exact_sums, flip, fluid, grid, materials, plane_shapes, planes, tile_keys,
//   tile_links, tiling
#include "compute/exact_sum.wgsl"
#include "fluid/flip/blends.wgsl"
#include "fluid/flip/pores.wgsl"
#include "fluid/flip/shut_sides.wgsl"
#include "fluid/flip/surface.wgsl"
#include "gpu/dispatch.wgsl"
#include "space/grid/tiles.wgsl"

var<uniform> tile_totals: TileTotals;
var<storage, read_write> tile_counts: TileCounts;
var<storage, read_write> tile_lists: array<u32>;
var<volume> transferred: wide;
var<volume> predicted: wide;
var<volume, write> cells: rg32uint;
#if MATERIALS
var<volume, write> stencils: rgba32uint;
#else
var<volume, write> stencils: rg32uint;
#end
var<volume, write> residual: r32float;
var<volume, write> excess: r32float;

const LOOSEST = 0.2; // The share of a cell that grains may leave empty; their disorder alone leaves less

// Of the tile's sources in cells a step, of its excess, of its liquid cells and of those at the surface.
const ONE = 0x1p20f;
var<workgroup> tile_sums: array<atomic<i32>, 4>;

fn old_near(tile: Tile, local: vec3i) -> Transferred {
  return unpack_transferred(load_transferred(texel_near(tile, local)));
}

// Particles move in straight lines, which keeps their volume if det(1 + dt grad u) = 1, so the divergence must be -dt I2,
// where I2 is the second invariant of grad u. This is the constraint of SHAKE (Ryckaert et al. 1977). With a divergence
// of 0 instead, a vortex would lose (omega dt)^2 of its energy in each step.
fn second_invariant(tile: Tile, local: vec3i) -> f32 {
  let own = old_near(tile, local);
  var sum = 0.0;
#for pair AXIS_PAIRS
  const i = pair;
  const j = (pair + AXIS_STEP) % 3u;
  let a = unit(i);
  let b = unit(j);
  let past_a = old_near(tile, local + a);
  let past_b = old_near(tile, local + b);
  let past_both = old_near(tile, local + a + b);
  let before_a = old_near(tile, local - a);
  let before_b = old_near(tile, local - b);
  let a_not_b = old_near(tile, local + a - b);
  let b_not_a = old_near(tile, local + b - a);
  let shared_mass = own.has_mass & past_a.has_mass & past_b.has_mass & past_both.has_mass;
  if (shared_mass[i] && shared_mass[j] && before_b.has_mass[i] && a_not_b.has_mass[i] && before_a.has_mass[j] && b_not_a.has_mass[j]) {
    let stretches = (past_a.velocity[i] - own.velocity[i]) * (past_b.velocity[j] - own.velocity[j]);
    let shear_i = 0.25 * ((past_b.velocity[i] - before_b.velocity[i]) + (past_both.velocity[i] - a_not_b.velocity[i]));
    let shear_j = 0.25 * ((past_a.velocity[j] - before_a.velocity[j]) + (past_both.velocity[j] - b_not_a.velocity[j]));
    sum += (stretches - shear_i * shear_j) / (aspect()[i] * aspect()[j]);
  }
#end
  return sum;
}

// The gain in volume that a cell is to have in this step.
fn wanted_gain(tile: Tile, local: vec3i) -> f32 {
  const MOST = 0.1; // Past this the expansion in dt means nothing
  let cells_per_speed = clock.step / flip.cell;
  return clamp(-cells_per_speed * cells_per_speed * second_invariant(tile, local), -MOST, MOST);
}

fn outflow_by_solids(tile: Tile, local: vec3i, plane: Plane, cell: Cell) -> f32 {
  let gaps = wall_gaps(cell_in(tile, local));
  var outflow = dot(solid_area(gaps, cell.low, cell.high), plane.velocity);
  for (var side = 0u; side < 2u * DIMENSIONS; side++) {
    let shut = side_of_another(tile, local, plane, gaps, cell, side);
    outflow += dot(shut.area, shut.plane.velocity - plane.velocity);
  }
  return outflow;
}

fn assemble(tile: Tile, local: vec3i) -> vec4i {
  let texel = texel_in(tile.slot, local);
  let own = unpack_measure(textureLoad(classes, texel, 0));
  var depths_below = vec3f();
  var depths_above = vec3f();
  var cell = Cell(own.apertures, vec3f(), own.depth);
  var velocity_above = vec3f();
#for kind DIMENSIONS
  const axis = kind * AXIS_STEP;
  let texel_above = texel_near(tile, local + unit(axis));
  let above = unpack_measure(textureLoad(classes, texel_above, 0));
  depths_above[axis] = above.depth;
  cell.high[axis] = above.apertures[axis];
  depths_below[axis] = unpack_measure(textureLoad(classes, texel_near(tile, local - unit(axis)), 0)).depth;
  velocity_above[axis] = bitcast<f32>(load_predicted(texel_above)[axis]);
#end
  let plane = plane_at(texel);
  let pores = pores_of(tile, local, plane, own, cell.high);
  // Air in a sliver is shut, but the cell beside it is still at the surface.
  let meets_air = any(((cell.low > vec3f()) & (depths_below <= vec3f())) | ((cell.high > vec3f()) & (depths_above <= vec3f())));
  cell.low = select(vec3f(), cell.low, own.depth * depths_below != vec3f());
  cell.high = select(vec3f(), cell.high, own.depth * depths_above != vec3f());
  cell.depth = select(cell.depth, 0.0, all(cell.low + cell.high == vec3f()));
  textureStore(cells, texel, pack_cell(cell));

  var row = Stencil();
  var source = 0.0;
  var surplus = 0.0;
  var gain = 0.0;
  if (cell.depth > 0.0) {
    var low = cell.low;
    var high = cell.high;
#for kind DIMENSIONS
    const axis = kind * AXIS_STEP;
    low[axis] *= lightness_between(texel, texel_near(tile, local - unit(axis)));
    high[axis] *= lightness_between(texel, texel_near(tile, local + unit(axis)));
#end
    row.low = select(vec3f(), low, depths_below > vec3f());
    row.high = select(vec3f(), high, depths_above > vec3f());
#for kind DIMENSIONS
    const axis = kind * AXIS_STEP;
    row.sink += ((low - row.low)[axis] / liquid_share(own.depth, min(depths_below[axis], 0.0)) +
                 (high - row.high)[axis] / liquid_share(own.depth, min(depths_above[axis], 0.0))) / (aspect()[axis] * aspect()[axis]);
#end
    let velocity = bitcast<vec3f>(load_predicted(texel).xyz);
    let outflow = dot(cell.high * velocity_above - cell.low * velocity, 1.0 / aspect());
    if (own.room > 0.8) {
      gain = wanted_gain(tile, local);
    }
    source = gain * flip.cell / clock.step - outflow;
    // A cell at the surface is not meant to be full.
    surplus = max(own.excess, select(-0.5, 0.0, meets_air));
    // A sliver on the ground has almost no particles of its own. Evening it out would pump shallow water up in fountains.
    surplus = select(surplus, 0.0, exists(plane) && !moves(plane) && own.room < LEAST_ROOM);
#if THICK
    row.sink += select(0.0, CRUSHABLE_GIVE, blend_at(texel).crushable > 0.5);
    // Grains that have stopped are not shifted, so a gap among them has to close by their own motion.
    source += blend_at(texel).granular * 0.2 * select(0.0, surplus, surplus < -LOOSEST) * flip.cell / fluid.longest_step;
#end
  }
  if (bounds_solids(&cell, plane)) {
    source -= outflow_by_solids(tile, local, plane, cell);
  }
  row = Stencil(row.low + pores.row.low, row.high + pores.row.high, row.sink + pores.row.sink);
  textureStore(stencils, texel, pack_stencil(row));
  textureStore(residual, texel, vec4f(source - pores.outflow));
  textureStore(excess, texel, vec4f(surplus));
  return vec4i(vec2i(round(ONE * vec2f(gain, surplus))), i32(cell.depth > 0.0 || any(row.low + row.high > vec3f()) || row.sink > 0.0), i32(row.sink > 0.0));
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  if (lane < 4u) {
    atomicStore(&tile_sums[lane], 0);
  }
  for (var slot = 1u + group_index(group); slot <= tile_totals.fine; slot += group.count.x * group.count.y) {
    let tile = tile_at(slot);
    var sums = vec4i();
    for (var index = lane; index < TILE_CELLS; index += WORKGROUP_SIZE) {
      if (has_cell(tile, in_block(index, 3u))) {
        sums += assemble(tile, in_block(index, 3u));
      }
    }
    workgroupBarrier(); // The tile's sums are zero before anyone adds to them.
    if (sums.z != 0) {
      for (var sum = 0; sum < 4; sum++) {
        atomicAdd(&tile_sums[sum], sums[sum]);
      }
    }
    workgroupBarrier(); // They are complete.
    if (lane < 4u) {
      let total = atomicExchange(&tile_sums[lane], 0);
      add_exactly(lane, select(0.0, f32(total) / select(1.0, ONE, lane < 2u), is_owned(slot)));
      if (lane == 2u && total != 0) {
        tile_lists[atomicAdd(&tile_counts.listed[0], 1u)] = slot;
      }
    }
  }
}
