// The total of each tile. The host declares Total, lift, combine, identity and the codecs.
#include "compute/fixed_point.wgsl"
#include "gpu/dispatch.wgsl"

var<uniform> job: TileJob;
var<storage, read_write> totals: array<total_Stored>;
#if QUADS
var<storage, read> items: array<vec4<item_Stored>>;
#else
var<storage, read> items: array<item_Stored>;
#end

#if QUADS
const ITEMS_PER_LOAD = 4u;

fn load_whole(index: u32) -> Total {
  let quad = items[index];
  return combine(combine(lift(quad.x), lift(quad.y)), combine(lift(quad.z), lift(quad.w)));
}

fn load_one(index: u32) -> Total {
  return lift(items[index / 4u][index % 4u]);
}
#else
const ITEMS_PER_LOAD = 1u;

fn load_whole(index: u32) -> Total {
  return lift(item_decode(items[index]));
}

fn load_one(index: u32) -> Total {
  return load_whole(index);
}
#end

const TILE_ITEMS = WORKGROUP_SIZE * LOADS_PER_LANE * ITEMS_PER_LOAD;
var<workgroup> lane_totals: array<Total, WORKGROUP_SIZE>;

fn combine_lanes(first: u32, stride: u32) -> Total {
  var total = identity();
#for k TEAM_SIZE
  total = combine(total, lane_totals[first + k * stride]);
#end
  return total;
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let first = group_index(group) * TILE_ITEMS;
  if (first >= max(job.count, 1u)) {
    return;
  }
  var total = identity();
  if (job.count - first >= TILE_ITEMS) {
#for k LOADS_PER_LANE
    total = combine(total, load_whole(first / ITEMS_PER_LOAD + k * WORKGROUP_SIZE + lane));
#end
  } else {
    for (var index = first + lane; index < job.count; index += WORKGROUP_SIZE) {
      total = combine(total, load_one(index));
    }
  }
  lane_totals[lane] = total;
  workgroupBarrier(); // Each of the first lanes reads a team.
  if (lane < TEAM_SIZE) {
    lane_totals[lane] = combine_lanes(lane, TEAM_SIZE);
  }
  workgroupBarrier(); // Lane 0 reads the teams' totals.
  if (lane == 0u) {
    totals[job.first_total + group_index(group)] = total_encode(combine_lanes(0u, 1u), 0u);
  }
}
