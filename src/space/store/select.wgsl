// Picks from some pages the records that another rank needs. It runs twice, to count and then to copy them.
#include "compute/append.wgsl"
#include "gpu/dispatch.wgsl"
#include "space/store/needed.wgsl"

@dynamic var<uniform> job: Selection;
var<storage, read> words: array<u32>;
@dynamic var<storage, read_write> counts: array<atomic<u32>, MAX_SPANS>;
var<storage, read_write> outbox: array<u32>;

var<workgroup> own_span: u32;

fn reserve(count: u32) -> u32 {
  return atomicAdd(&counts[own_span], count);
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  var number = 0u;
  while (number + 1u < job.span_count && job.spans[number + 1u].first_group <= group_index(group)) {
    number++;
  }
  if (lane == 0u) {
    own_span = number;
  }
  let span = job.spans[number];
  let index = (group_index(group) - span.first_group) * WORKGROUP_SIZE + lane;
  let at = span.first_word + min(index, span.count - 1u) * RECORD_WORDS;
  let particle = decode(load(at), span.origin);
  let place = place_near(span.origin, particle.position.xyz);
  let is_needed = cell_between(place.cell, span.owned_low, span.owned_high) ||
                  is_in_halo(place, particle.payload.xyz, span.owned_low, span.owned_high, job.halo, job.cells_per_speed);
  let wanted = index < span.count && is_needed && cell_between(place.cell, span.read_low, span.read_high);
  let slot = span.first_record + append_slot(lane, wanted);
  for (var word = 0u; word < RECORD_WORDS && wanted && job.copies != 0u; word++) {
    outbox[slot * RECORD_WORDS + word] = words[at + word];
  }
}
