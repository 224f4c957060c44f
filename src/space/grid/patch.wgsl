// The entry point of a kernel in which a workgroup copies one patch between a field and the block. The includer defines
// `copy(texel: vec3i, word: u32, merges: bool)`.
#include "gpu/dispatch.wgsl"
#include "space/grid/tiling.wgsl"

@dynamic var<storage, read> patches: array<Patch>;

fn bytes_of(word: u32) -> vec4u {
  return (vec4u(word) >> vec4u(0u, 8u, 16u, 24u)) & vec4u(255u);
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let cells = patches[group_index(group)];
  let low = bytes_of(cells.low);
  let size = bytes_of(cells.size).xyz;
  for (var index = lane; index < size.x * size.y * size.z; index += WORKGROUP_SIZE) {
    let local = low.xyz + vec3u(index, index / size.x, index / (size.x * size.y)) % size;
    copy(texel_in(cells.slot, vec3i(local)), (cells.first + index) * WORDS, low.w != 0u);
  }
}
