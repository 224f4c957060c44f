// While a node and all around it are slow, one search for its contacts serves several intervals.
#include "deformable/nodes.wgsl"

@dynamic var<uniform> intervals_done: vec4u; // In this time step

// The intervals from one search to the next: a power of two.
fn search_period_at(velocity: vec3f) -> u32 {
  let allowed = clamp(schedule.speed / max(length(velocity), 1e-6), 1.0, schedule.longest_search_period);
  return 1u << firstLeadingBit(max(u32(allowed), 1u));
}

fn is_due(velocity: vec3f) -> bool {
  return (intervals_done.x & (search_period_at(velocity) - 1u)) == 0u;
}

// Marks what is renewed in this interval. Later stamps are less, so a box of the BVH holds the latest within it.
const OLDEST_STAMP = 3;
fn stamp() -> i32 {
  return OLDEST_STAMP - (i32(intervals_done.x) & OLDEST_STAMP);
}
