// Which of the tiles around a chunk are awake.
#include "geometry/obstacles.wgsl"

var<uniform> awake_mask: AwakeMask;

fn tile_at(place: Place) -> u32 {
  let tile = clamp(wrapped(place).cell >> vec3u(awake_mask.tile_bits), vec3i(), awake_mask.domain - 1) - awake_mask.first;
  let near = select(tile, (tile + awake_mask.domain) % awake_mask.domain, grid.period != vec3i());
  return u32((near.z * awake_mask.size.y + near.y) * awake_mask.size.x + near.x);
}

fn is_awake(place: Place) -> bool {
  let tile = tile_at(place);
  return ((awake_mask.awake[tile / 128u][tile / 32u % 4u] >> (tile % 32u)) & 1u) != 0u;
}
