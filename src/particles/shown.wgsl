// Plain particles for those who only look at them. A particle's slot gives its age and its id. Needs `arena` and
// `records`.
// Also binds: arena, grid, offsets
#include "particles/record.wgsl"
#include "system/shown_particle.wgsl"

fn particle_in(slot: u32) -> ShownParticle {
  let record = records[slot];
  let mote = decode(record);
  let within = (vec3f(mote.quanta & vec3i(i32(QUANTA_PER_CELL) - 1)) + mote.fraction) / QUANTA_PER_CELL;
  let offset = offset_of(slot);
  return ShownParticle(Place(mote.quanta >> vec3u(QUANTUM_BITS), within), mote.velocity, f32(offset), offset, !is_dead(record));
}
