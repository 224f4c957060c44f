// Copies a window of faces in their sorted order.
#include "gpu/dispatch.wgsl"
#include "gpu/table.wgsl"

var<uniform> job: SplitJob;
var<storage, read> order: array<u32>;
var<table> faces;
var<table, write> arranged;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let item = first_item(group) + lane;
  if (item < job.count) {
    store_words(arranged, job.first_written + job.first + item, load_words(faces, job.first_read + order[item]));
  }
}
