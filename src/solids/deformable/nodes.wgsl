// Nodes are the masses that move: cloths' vertices, and soft bodies' beads and lattice points.
//
// A node's stored point is ahead of its position by its velocity times a fraction of a substep. Elastic forces
// taken at such points damp the shortest waves, and need no neighbour's velocity.
#include "gpu/dispatch.wgsl"
#include "gpu/table.wgsl"
#include "solids/frame.wgsl"

var<uniform> time_step: TimeStep;
var<uniform> pace: Pace;
var<uniform> counts: Counts;
var<uniform> materials: array<Material, MAX_MATERIALS>;
var<table> points;     // With the radius in m
var<table> velocities; // With the inverse of the mass that it lends to one contact

// A row of `nodes` is the first link, the tallies, the mass and the material. A row of `notes` is the same, with
// the tallies of this interval's contacts, and with the least pair that was left out in place of the mass.
fn touches_in(tallies: u32) -> u32 {
  return tallies & 3u;
}

fn pairs_in(tallies: u32) -> u32 {
  return (tallies >> 2u) & 31u;
}

fn is_pinned(tallies: u32) -> bool {
  return (tallies & PINNED) != 0u;
}

fn links_in(tallies: u32) -> u32 {
  return tallies >> LINKS_SHIFT;
}

const LONGEST_LEAD = 0x1p23f;
const FARTHEST_NODE = i32(FARTHEST_POINT) - 2 * i32(LONGEST_LEAD);

fn whole_units(units: vec3f) -> vec3i {
  return vec3i(round(clamp(units, vec3f(-LONGEST_LEAD), vec3f(LONGEST_LEAD))));
}

fn lead_of(velocity: vec3f) -> vec3i {
  return whole_units(velocity * pace.lead);
}

fn point_of(node: u32) -> vec3i {
  return load_ints(points, node).xyz;
}

fn velocity_of(node: u32) -> vec3f {
  return load_floats(velocities, node).xyz;
}

fn position_of(node: u32) -> vec3i {
  return point_of(node) - lead_of(velocity_of(node));
}

// The seconds between two searches for contacts.
fn interval() -> f32 {
  return time_step.dt / pace.intervals;
}
