// Adds each particle's tent weight, and its weighted values, to the sample points that it reaches. The sums are in fixed
// point, so the order of the particles does not matter.
// Also binds: chunk, fluid, grid, obstacles, probe
#include "fluid/model.wgsl"
#include "fluid/probe.wgsl"
#include "space/store/chunk.wgsl"

var<uniform> header: ListHeaderView;
var<storage, read> positions: array<vec4u>;
var<storage, read> payloads: array<vec4f>;
var<storage, read> sample_planes: array<vec4f>;
var<storage, read_write> sums: array<array<atomic<i32>, 4>>;

const TENT = 0.5; // Its half-width, in the store's cells

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let slot = first_item(group) + lane;
  if (slot >= header.count) {
    return;
  }
  let position = positions[slot];
  let place = place_of(position.xyz);
  let from_first = vector_between(probe.first, place);
  if (position.w == DEAD_ID || any(abs(from_first.xy) >= vec2f(TENT))) {
    return;
  }
  let payload = payloads[slot];
  let in_range = (from_first.z + vec2f(-TENT, TENT)) / (probe.pitch * grid.stretch.z);
  let samples = vec2u(clamp(ceil(in_range), vec2f(), vec2f(f32(probe.samples))));
  for (var sample = samples.x; sample < samples.y; sample++) {
    let ray = vector_between(sample_place(sample), place);
    if (dot(vec4f(ray, 1.0), sample_planes[sample]) < 0.0) {
      continue;
    }
    let along = saturate(1.0 - abs(ray) / TENT);
    let weight = along.x * along.y * along.z * select(0.25, 0.125, THREE_DIMENSIONS);
    // Carrying each pressure hydrostatically to the point keeps an average at a wall true.
    let values = select(vec3f(payload.w - dot(hydrostatic_slope(), ray), 0.0, 0.0), payload.xyz / fluid.reference_speed, probe.reads_velocity != 0u);
    let fixed = vec4i(round(weight * f32(PROBE_SCALE) * vec4f(1.0, values)));
    for (var term = 0; term < 4; term++) {
      atomicAdd(&sums[sample][term], fixed[term]);
    }
  }
}
