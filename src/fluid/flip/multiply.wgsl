// Multiplies the V-cycle's result z by the matrix, and sums r.z and z.Az. Each tile is summed in a fixed order, and the
// tiles exactly.
// Also binds: exact_sums, flip, fluid, grid, level, stencils, tile_counts, tile_keys, tile_links, tile_lists, tiling
#include "compute/exact_sum.wgsl"
#include "fluid/flip/matrix.wgsl"
#include "space/grid/each_listed.wgsl"

var<uniform> solve: Solve;
var<volume> residual: r32float;
var<volume> correction: r32float;
var<volume, write> image: r32float;

const TEAMS = 16u;
var<workgroup> lane_sums: array<vec2f, WORKGROUP_SIZE>;
var<workgroup> team_sums: array<vec2f, TEAMS>;

fn is_wanted() -> bool {
  return solve.is_iterating != 0u;
}

fn multiply(tile: Tile, local: vec3i) -> vec2f {
  let texel = texel_in(tile.slot, local);
  let row = stencil_at(texel);
  var product = 0.0;
  var terms = vec2f();
  if (row.sink > 0.0 && has_cell(tile, local)) {
    var below = vec3f();
    var above = vec3f();
#for kind DIMENSIONS
    const axis = kind * AXIS_STEP;
    below[axis] = textureLoad(correction, texel_near(tile, local - unit(axis)), 0).x;
    above[axis] = textureLoad(correction, texel_near(tile, local + unit(axis)), 0).x;
#end
    let own = textureLoad(correction, texel, 0).x;
    product = row_times(row, own, below, above);
    terms = own * vec2f(textureLoad(residual, texel, 0).x, product);
  }
  textureStore(image, texel, vec4f(product));
  return terms;
}

fn work_on_tile(tile: Tile, lane: u32) {
  lane_sums[lane] = multiply(tile, in_block(lane, 3u)) + multiply(tile, in_block(lane + WORKGROUP_SIZE, 3u));
  workgroupBarrier(); // The first lanes read all.
  if (lane < TEAMS) {
    var sum = vec2f();
    for (var other = lane; other < WORKGROUP_SIZE; other += TEAMS) {
      sum += lane_sums[other];
    }
    team_sums[lane] = sum;
  }
  workgroupBarrier(); // The teams' sums are complete.
  if (lane < 2u && is_owned(tile.slot)) {
    var sum = 0.0;
    for (var team = 0u; team < TEAMS; team++) {
      sum += team_sums[team][lane];
    }
    add_exactly(lane, sum);
  }
}
