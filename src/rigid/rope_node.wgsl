// A rope is a row of masses that are joined by springs. A fluid tells each node, in its row of the loads, what share of it is
// wet, and in xyz that share of the water's velocity.
#include "collision/frame.wgsl"

struct RopeNode {
  position: vec3i,
  tension: f32,    // N, of the segment that follows; below 0 if that is slack
  velocity: vec3f,
  pressing: f32,   // N, on the nearest solid; below 0 if it is clear of that
  normal: vec3f,   // Of that solid; 0 if none is near
  gap: f32,        // m
  ground: vec3f,   // m/s, of that solid
  friction: f32,   // The root of its coefficient
}

// The solids that ropes lie on are the colliders and the walls.
fn bed_count() -> u32 {
  return frame.first_body + frame.walls_end - frame.first_wall;
}

fn bed_at(index: u32) -> u32 {
  return select(index, index - frame.first_body + frame.first_wall, index >= frame.first_body);
}

fn water_row_of(node: u32) -> u32 {
  return frame.first_rope_row + node;
}

// Where the water is asked for: no nearer to the solid than so many metres.
fn water_point_of(node: RopeNode, clearance: f32) -> vec3i {
  return within_period(moved_by(node.position, max(clearance - node.gap, 0.0) * node.normal));
}
