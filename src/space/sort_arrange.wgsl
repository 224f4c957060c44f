// Copies the particles into sorted order: by table entry, and by id within an entry.
#include "space/coarse.wgsl"
#include "space/sort_input.wgsl"

var<storage, read> payloads: array<vec4u>;
var<storage, read> entry_starts: array<u32>;
var<storage, read> members: array<u32>;
var<storage, read_write> sorted_positions: array<vec4u>;
var<storage, read_write> sorted_payloads: array<vec4u>;
var<storage, read_write> coarse_codes: array<u32>;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let slot = first_item(group) + lane;
  let position = position_to_sort(slot);
  if (position.w == DEAD_ID) {
    return;
  }
  let entry = table_entry(position.xyz);
  let begin = entry_starts[entry];
  let end = entry_starts[entry + 1u];
  var index = begin;
  for (var member = begin; member < end; member++) {
    index += u32(members[member] < position.w);
  }
  sorted_positions[index] = position;
  sorted_payloads[index] = payloads[slot];
  coarse_codes[index] = coarse_code(position.xyz);
}
