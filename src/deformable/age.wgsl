#include "deformable/nodes.wgsl"

var<table> grown_times; // When a node has its full thickness, and when it joined the world

// s, at the end of the time step.
fn age_of(node: u32) -> f32 {
  return time_step.end_time - load_floats(grown_times, node).y;
}
