// The prefix sums of each tile, given the sum of all tiles before it. A tile is four rows of a quad for
// each lane, so that neighbouring lanes touch neighbouring bytes; the rows are scanned together as a vector.
#include "compute/workgroup_scan.wgsl"
#include "gpu/dispatch.wgsl"

alias Sum = vec4<Number>;

var<uniform> job: TileJob;
var<storage, read> totals: array<Number>;
var<storage, read_write> sums: array<Sum>;
#if IN_PLACE
#else
var<storage, read> items: array<Sum>;
#end

#if IN_PLACE
fn read_quad(index: u32) -> Sum {
  return sums[index];
}
#else
fn read_quad(index: u32) -> Sum {
  return items[index];
}
#end

fn running_sums(quad: Sum) -> Sum {
  return Sum(quad.x, quad.x + quad.y, quad.x + quad.y + quad.z, quad.x + quad.y + quad.z + quad.w);
}

fn shifted(inclusive: Sum) -> Sum {
  return Sum(Number(), inclusive.xyz);
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let quads = (job.count + 3u) / 4u;
  if (first_item(group) * ROWS >= quads) {
    return;
  }
  let first = first_item(group) * ROWS + lane;
  var own: array<Sum, ROWS>;
#for row ROWS
  let quad = read_quad(min(first + row * WORKGROUP_SIZE, quads - 1u));
  own[row] = running_sums(select(Sum(), select(quad, Sum(quad != Sum()), FLAGS), first + row * WORKGROUP_SIZE < quads));
#end
  let rows = scan_workgroup(lane, Sum(own[0].w, own[1].w, own[2].w, own[3].w));
  let starts = rows.before + shifted(running_sums(rows.total)) + totals[job.first_total + group_index(group)];
#for row ROWS
  if (first + row * WORKGROUP_SIZE < quads) {
    sums[first + row * WORKGROUP_SIZE] = starts[row] + select(shifted(own[row]), own[row], INCLUSIVE);
  }
#end
}
