// The eight tiles in which a cell's neighbours can lie, for a kernel that reads many of those from each lane. Their links
// are followed once, which leaves a few selections for each texel.
#include "space/grid/tile.wgsl"

struct Octant {
  tile: Tile,
  // The first texel of each, packed, with x running fastest. The cell's own tile comes first.
  near: vec4u,
  far: vec4u, // Past a side across z
}

// An atlas is at most 1,024 texels wide and deep.
fn packed_origin(slot: u32) -> u32 {
  let origin = vec3u(texel_in(slot, vec3i()));
  return origin.x | (origin.y << 10u) | (origin.z << 20u);
}

fn octant_round(tile: Tile, local: vec3i) -> Octant {
  let way = (vec3i(local == TILE - 1) - vec3i(local == vec3i())) * AXES;
  var origins = array<u32, 8>();
#for corner CORNER_COUNT
  let at = in_block(corner, 1u);
  origins[dot(at, vec3i(1, 2, 4))] = packed_origin(select(neighbour_of(tile, way * at), tile.slot, corner == 0u));
#end
  return Octant(tile, vec4u(origins[0], origins[1], origins[2], origins[3]), vec4u(origins[4], origins[5], origins[6], origins[7]));
}

// `local` is the cell itself, or touches it.
fn texel_among(octant: Octant, local: vec3i) -> vec3i {
  // The last tile of a period may be one cell wide, with other tiles on both sides.
  if (PERIODIC) {
    return texel_near(octant.tile, local);
  }
  let is_outside = bitcast<vec3u>(local) >= vec3u(8u);
  let layer = select(octant.near, octant.far, is_outside.z);
  let row = select(layer.xy, layer.zw, is_outside.y);
  let origin = select(row.x, row.y, is_outside.x);
  return vec3i(vec3u(origin & 1023u, (origin >> 10u) & 1023u, origin >> 20u)) | (local & vec3i(7));
}
