// Gives each particle in the chunk's own cells a slot in it.
// Also binds: chunk, entry_starts, fluid, grid, guard, obstacles, sorted_positions, sph
#include "compute/append.wgsl"
#include "fluid/sph/handover.wgsl"
#include "fluid/sph/particle.wgsl"

var<storage, read_write> handovers: array<Handover>;
var<storage, read_write> header: ListHeader;
var<storage, read_write> positions: array<vec4u>;

fn reserve(count: u32) -> u32 {
  return atomicAdd(&header.count, count);
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let index = first_item(group) + lane;
  let owned = has_particle(index, 0);
  let slot = append_slot(lane, owned);
  if (owned) {
    positions[slot] = sorted_positions[index];
    handovers[index] = Handover(vec3f(), slot);
  }
}
