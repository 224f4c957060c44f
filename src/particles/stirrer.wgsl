// Drags the particles of a batch that are in the stirrer along, before they move.
// Also binds: arena, grid, offsets, stirrer
#include "geometry/stirrer.wgsl"
#include "gpu/dispatch.wgsl"
#include "myriad/random.wgsl"
#include "particles/record.wgsl"

var<uniform> job: BatchJob;
var<storage, read_write> records: array<Record>;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let slot = job.first_slot + first_item(group) + lane;
  if (slot >= job.first_newborn) {
    return;
  }
  let record = records[slot];
  var mote = decode(record);
  let rate = stirring_rate(Place(vec3i(), vec3f(mote.quanta) / QUANTA_PER_CELL));
  if (rate > 0.0 && !is_dead(record)) {
    mote.velocity = dragged(mote.velocity, rate, job.seconds);
    records[slot] = encode(mote, random_in_cube(random_key(~job.salt, job.first_serial.x + offset_of(slot))));
  }
}
