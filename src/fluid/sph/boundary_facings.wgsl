// Which ways the surfaces face that particles touch in each block of two cells a side. Few solids are thin, and
// this shows it without a walk through the neighbours. Blocks that share a word only cost such a walk.
//
// A word has, for each axis, a bit for each of nine levels of the normal's component: quarters, rounded away from 0.
#include "fluid/sph/boundary_list.wgsl"
#include "space/store/chunk.wgsl"

// Normals face apart once their dot product is below this, which rounding does not bring about at a right angle.
const OPPOSED = -0.005;
const FACING_SHIFTS = vec3u(0u, 9u, 18u);

fn facings_word(cell: vec3i) -> u32 {
  let block = vec3u(cell + 1) >> vec3u(1u);
  return ((block.z * u32(chunk.cells.y) + block.y) * u32(chunk.cells.x) + block.x) % FACINGS;
}

fn note_facing(position: vec3u, normal: vec3f) {
  let levels = sign(normal) * ceil(4.0 * (abs(normal) + 0.2 * OPPOSED));
  let bits = vec3u(1u) << (vec3u(levels + 4.0) + FACING_SHIFTS);
  atomicOr(&boundary_list.facings[facings_word(chunk_cell(position))], bits.x | bits.y | bits.z);
}

fn may_be_opposed(position: vec3u, normal: vec3f) -> bool {
  var seen = 0u;
  for (var corner = 0; corner < 8; corner++) {
    seen |= atomicLoad(&boundary_list.facings[facings_word(chunk_cell(position) + 2 * ((vec3i(corner) >> vec3u(0u, 1u, 2u)) & vec3i(1)) - 1)]);
  }
  let bits = (vec3u(seen) >> FACING_SHIFTS) & vec3u(511u);
  let lowest = vec3f(firstTrailingBit(bits)) - 4.0;
  let highest = vec3f(firstLeadingBit(bits)) - 4.0;
  let least = min(normal * (lowest - saturate(lowest)), normal * (highest + saturate(-highest)));
  return 0.25 * (least.x + least.y + least.z) < 0.5 * OPPOSED;
}
