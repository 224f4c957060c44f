// Blurs along one axis. The grid is seen as rows of `job.across` items, `job.length` rows to a line along the
// axis. A tile and its apron are staged in workgroup memory. What lies outside the source's window counts
// as zero, and is added by another dispatch.
#include "gpu/dispatch.wgsl"

var<uniform> job: BlurJob;
var<storage, read> source: array<Sample>;
var<storage, read_write> blurred: array<Sample>;

const TILE_ALONG = WORKGROUP_SIZE / TILE_ACROSS;
var<workgroup> tile: array<Sample, (TILE_ALONG + 2u * MAX_RADIUS) * TILE_ACROSS>;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  if (group_index(group) >= job.tiles) {
    return;
  }
  let tiles_across = (job.across - 1u) / TILE_ACROSS + 1u;
  let tiles_along = (job.length - 1u) / TILE_ALONG + 1u;
  let tile_row = job.first_tile_row + group_index(group) / tiles_across;
  let line_start = tile_row / tiles_along * job.length;
  let tile_start = tile_row % tiles_along * TILE_ALONG;
  let column = group_index(group) % tiles_across * TILE_ACROSS + lane % TILE_ACROSS;

  for (var row = lane / TILE_ACROSS; row < TILE_ALONG + 2u * job.radius; row += TILE_ALONG) {
    let along = min(max(tile_start + row, job.radius) - job.radius, job.length - 1u);
    let slot = (line_start + along) * job.across + column - job.source_first;
    var sample = Sample();
    if (slot < arrayLength(&source)) {
      sample = source[slot];
    }
    tile[row * TILE_ACROSS + lane % TILE_ACROSS] = sample;
  }
  workgroupBarrier(); // Each lane reads the rows that others staged.

  let along = tile_start + lane / TILE_ACROSS;
  let slot = (line_start + along) * job.across + column - job.blurred_first;
  if (column >= job.across || along >= job.length || slot >= arrayLength(&blurred)) {
    return;
  }
  let centre = lane + job.radius * TILE_ACROSS;
  var sum = job.weights[0].x * tile[centre];
  for (var tap = 1u; tap <= job.radius; tap++) {
    sum += job.weights[tap].x * (tile[centre - tap * TILE_ACROSS] + tile[centre + tap * TILE_ACROSS]);
  }
  if (job.adds != 0u) {
    sum += blurred[slot];
  }
  blurred[slot] = sum;
}
