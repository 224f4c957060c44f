// Which of the tiles around a chunk are awake.
#include "geometry/obstacles.wgsl"

var<uniform> fence: Fence;

fn tile_at(place: Place) -> u32 {
  let tile = clamp(wrapped(place).cell >> vec3u(fence.tile_bits), vec3i(), fence.domain - 1) - fence.first;
  let near = select(tile, (tile + fence.domain) % fence.domain, grid.period != vec3i());
  return u32((near.z * fence.size.y + near.y) * fence.size.x + near.x);
}

fn is_awake(place: Place) -> bool {
  let tile = tile_at(place);
  return ((fence.awake[tile / 128u][tile / 32u % 4u] >> (tile % 32u)) & 1u) != 0u;
}
