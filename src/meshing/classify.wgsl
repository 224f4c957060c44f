// Lists the tiles that the surface may cross. Each of the others is of one kind up to a voxel beyond it.
// Also binds: block, lattice
#include "meshing/tiles.wgsl"

var<storage> nodes: array<Node>;
var<storage> momenta: array<vec4i>;
var<storage, read_write> slots: array<u32>;
var<storage, read_write> listed: array<atomic<u32>>; // A count, which may be more than fit, and then the tiles

// The greatest of the negated densities, of the densities, and of the counts of particles.
var<workgroup> found: array<vec3f, WORKGROUP_SIZE>;

// A workgroup takes a tile.
@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let index = group_index(group);
  if (index >= u32(block.tiles.x * block.tiles.y * block.tiles.z)) {
    return;
  }
  // These are the nodes that its voxels read, and the nearest node of each particle that adds to them is among these.
  let first = stencil_at(point_of_voxel(8 * tile_at(index) - 1)).first;
  let size = stencil_at(point_of_voxel(8 * tile_at(index) + 8)).first + 4 - first;
  var greatest = vec3f(-1e30, 0.0, 0.0);
  for (var each = lane; each < u32(size.x * size.y * size.z); each += WORKGROUP_SIZE) {
    let node = node_index(first + place_within(each, size));
    greatest = max(greatest, vec3f(-nodes[node].density, nodes[node].density, f32(momenta[node].w)));
  }
  found[lane] = greatest;
  workgroupBarrier(); // Every lane has looked.
  if (lane != 0u) {
    return;
  }
  for (var other = 1u; other < WORKGROUP_SIZE; other++) {
    greatest = max(greatest, found[other]);
  }
  const MARGIN = 0.01; // For rounding
  let is_liquid = -greatest.x > SURE_DENSITY + MARGIN && is_in_domain(point_of_voxel(8 * tile_at(index) - 1)) &&
                  is_in_domain(point_of_voxel(8 * tile_at(index) + 8));
  slots[index] = select(AIR_TILE, LIQUID_TILE, is_liquid);
  if (!is_liquid && (greatest.z > 0.0 || greatest.y > SURE_DENSITY - MARGIN)) {
    let place = 1u + atomicAdd(&listed[0], 1u);
    if (place < arrayLength(&listed)) {
      atomicStore(&listed[place], index);
    }
  }
}
