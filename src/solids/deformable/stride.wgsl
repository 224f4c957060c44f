// While all nodes are slow, one search for contacts serves several intervals.
#include "solids/deformable/nodes.wgsl"

var<uniform> top_speed: vec4f; // m/s, as the beat began

// The intervals from one search to the next: a power of two.
fn stride() -> u32 {
  let allowed = clamp(pace.speed / max(top_speed.x, 1e-6), 1.0, pace.longest_stride);
  return 1u << firstLeadingBit(u32(allowed));
}

fn is_time_to_search(intervals_done: u32) -> bool {
  return beat.step != 0.0 && (intervals_done & (stride() - 1u)) == 0u;
}
