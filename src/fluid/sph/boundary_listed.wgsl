// The entry point of the kernels that work on each particle that touches a solid. The includer defines `guard` and
// `work_on_listed(item: u32, index: u32)`, where `index` is the particle's.
#include "fluid/each_item.wgsl"
#include "fluid/sph/boundary_list.wgsl"

fn item_count() -> u32 {
  return atomicLoad(&boundary_list.count);
}

fn work_on(item: u32) {
  work_on_listed(item, boundary_list.particles[item]);
}
