// Notes the tiles whose cells other ranks read. No slot comes twice.
#include "gpu/dispatch.wgsl"

var<storage, read> items: array<u32>;
var<storage, read_write> tile_keys: array<vec4i>;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let index = first_item(group) + lane;
  if (index < arrayLength(&items)) {
    tile_keys[items[index]].w |= i32(BORDER);
  }
}
