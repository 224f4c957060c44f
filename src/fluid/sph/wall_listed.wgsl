// The entry point of the kernels that work on each particle at a wall. The includer defines `guard` and
// `work_at_wall(index: u32)`.
#include "fluid/each_item.wgsl"
#include "fluid/sph/wall_list.wgsl"

fn item_count() -> u32 {
  return atomicLoad(&wall_count);
}

fn work_on(item: u32) {
  work_at_wall(wall_particles[item]);
}
