// The entry point of the kernels that work on the picture, a tile to a workgroup. The includer defines
// `work_on(pixel: vec2i)`.
#include "gpu/dispatch.wgsl"
#include "render/projection.wgsl"

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let across = (u32(projection.size.x) + TILE - 1u) / TILE;
  let tile = group_index(group);
  let pixel = vec2i(vec2u(tile % across, tile / across) * TILE + vec2u(lane % TILE, lane / TILE));
  if (all(pixel < vec2i(projection.size))) {
    work_on(pixel);
  }
}
