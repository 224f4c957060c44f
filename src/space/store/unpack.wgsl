// Decodes onto the scratch list the particles of some pages that a chunk needs.
#include "compute/append.wgsl"
#include "gpu/dispatch.wgsl"
#include "space/store/needed.wgsl"

@dynamic var<uniform> job: Unpacking;
var<storage, read> words: array<u32>;
var<storage, read_write> header: ListHeader;
var<storage, read_write> positions: array<vec4u>;
var<storage, read_write> payloads: array<vec4f>;
var<storage, read_write> guard: StepGuard;
var<storage, read_write> tally: PackTally;
#if HAS_STATES
var<storage, read_write> states: array<vec4u>;
#end

var<workgroup> ghosts: atomic<u32>;

fn reserve(count: u32) -> u32 {
  atomicAdd(&tally.taken, count - atomicLoad(&ghosts));
  return atomicAdd(&header.count, count);
}

fn span_of(workgroup: u32) -> PageSpan {
  var index = 0u;
  for (var stride = MAX_SPANS / 2u; stride > 0u; stride /= 2u) {
    index += select(0u, stride, index + stride < job.span_count && job.spans[index + stride].first_group <= workgroup);
  }
  return job.spans[index];
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let span = span_of(group_index(group));
  let index = (group_index(group) - span.first_group) * WORKGROUP_SIZE + lane;
  let particle = decode(load(span.first_word + min(index, span.count - 1u) * RECORD_WORDS), span.origin);
  let place = place_near(span.origin, particle.position.xyz);
  let cell = place.cell + span.shift;
  let owned = cell_between(cell, job.owned_low, job.owned_high);
  let in_halo = is_in_halo(Place(cell, place.within), particle.payload.xyz, job.owned_low, job.owned_high, job.halo, job.cells_per_speed);
  let wanted = index < span.count && (owned || in_halo);
  if (lane == 0u) {
    atomicStore(&ghosts, 0u);
  }
  workgroupBarrier(); // The count is zero before anyone adds to it.
  if (wanted && !owned) {
    atomicAdd(&ghosts, 1u);
  }
  let slot = append_slot(lane, wanted);
  if (!wanted) {
    return;
  }
  if (slot < arrayLength(&positions)) {
    positions[slot] = vec4u(units_from(-span.shift, particle.position.xyz), particle.position.w);
    payloads[slot] = particle.payload;
#if HAS_STATES
    let at = span.first_word + index * RECORD_WORDS + PARTICLE_WORDS;
    states[slot] = vec4u(words[at], words[at + 1u], words[at + 2u], words[at + 3u]);
#end
  } else {
    atomicStore(&guard.open, 0u);
    atomicStore(&guard.overflowed, 1u);
  }
}
