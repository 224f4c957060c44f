// A tile of a scan: each invocation takes QUADS_PER_LANE consecutive groups of four items.
#include "gpu/dispatch.wgsl"

var<storage, read> items: array<vec4u>;

const TEAM_SIZE = 16u;
var<workgroup> lane_sums: array<u32, WORKGROUP_SIZE>;
var<workgroup> team_sums: array<u32, WORKGROUP_SIZE / TEAM_SIZE>;

fn load_quad(index: u32) -> vec4u {
  if (index < arrayLength(&items)) {
    return items[index];
  }
  return vec4u();
}

// The sum of this invocation's items, and of all before them in the tile.
struct TileSums {
  own: u32,
  before: u32,
}

fn sum_tile(first_quad: u32, lane: u32) -> TileSums {
  var sums = TileSums();
  for (var quad = 0u; quad < QUADS_PER_LANE; quad++) {
    sums.own += dot(load_quad(first_quad + quad), vec4u(1u));
  }
  lane_sums[lane] = sums.own;
  workgroupBarrier(); // Each team's first lane reads its whole team.
  if (lane % TEAM_SIZE == 0u) {
    var running = 0u;
    for (var member = lane; member < lane + TEAM_SIZE; member++) {
      let sum = lane_sums[member];
      lane_sums[member] = running;
      running += sum;
    }
    team_sums[lane / TEAM_SIZE] = running;
  }
  workgroupBarrier(); // Each lane reads the teams before its own.
  sums.before = lane_sums[lane];
  for (var team = 0u; team < lane / TEAM_SIZE; team++) {
    sums.before += team_sums[team];
  }
  return sums;
}
