// Copies the particles into sorted order: by table entry, and within one by id or else by state.
// Also binds: chunk, guard, header, positions
#include "space/store/coarse.wgsl"
#include "space/store/sort_input.wgsl"

var<storage, read> payloads: array<vec4u>;
var<storage, read> entry_starts: array<u32>;
var<storage, read> members: array<u32>;
var<storage, read_write> sorted_positions: array<vec4u>;
var<storage, read_write> sorted_payloads: array<vec4u>;
var<storage, read_write> coarse_codes: array<u32>;

// -1, 0 or 1, by the last component in which they differ.
fn compare(a: vec4u, b: vec4u) -> i32 {
  return sign(dot(vec4i(a > b) - vec4i(a < b), vec4i(1, 2, 4, 8)));
}

// Two that are alike in everything may go either way.
fn comes_before(other: u32, slot: u32, position: vec4u) -> bool {
  var order = compare(vec4u(positions[other].xyz, 0u), vec4u(position.xyz, 0u));
  if (order == 0 && other != slot) {
    order = 4 * compare(payloads[other], payloads[slot]) + compare(vec4u(other, positions[other].www), vec4u(slot, position.www));
  }
  return order < 0;
}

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
#if BY_ID
    index += u32(members[member] < position.w);
#else
    index += u32(comes_before(members[member], slot, position));
#end
  }
  sorted_positions[index] = position;
  sorted_payloads[index] = payloads[slot];
  coarse_codes[index] = coarse_code(position.xyz);
}
