// Copies range.y rows between a buffer and a table, from the table's row range.x on.
#include "gpu/dispatch.wgsl"
#include "gpu/table.wgsl"

var<uniform> range: vec4u;
var<storage, read_write> block: array<vec4u>;
#if INTO_TABLE
var<table, write> table;
#else
var<table> table;
#end

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let row = first_item(group) + lane;
  if (row < range.y) {
#if INTO_TABLE
    store_words(table, range.x + row, block[row]);
#else
    block[row] = load_words(table, range.x + row);
#end
  }
}
