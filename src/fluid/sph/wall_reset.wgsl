// Empties the list for the next chunk.
// Also binds: wall_count, wall_particles
#include "fluid/sph/wall_list.wgsl"

@compute @workgroup_size(WORKGROUP_SIZE)
fn main() {
  atomicStore(&wall_count, 0u);
}
