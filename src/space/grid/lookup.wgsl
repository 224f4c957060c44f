#include "space/grid/tiling.wgsl"

var<storage, read> directory: array<vec4u>; // A key and its slot

fn find_tile(tile: vec3i, level: u32) -> u32 {
  let key = key_of(tile, level);
  for (var probe = 0u; probe < MAX_PROBES; probe++) {
    let entry = directory[entry_for(key, probe)];
    if (entry.x == 0u || all(entry.xy == key)) {
      return entry.z;
    }
  }
  return NO_TILE;
}
