// Nodes are the masses that move: cloths' vertices, and soft bodies' proxies and lattice points.
//
// A node's stored point is ahead of its position by its velocity times a fraction of a substep. Elastic forces
// taken at such points damp the shortest waves, and need no neighbour's velocity.
#include "gpu/dispatch.wgsl"
#include "gpu/table.wgsl"
#include "collision/frame.wgsl"

var<uniform> time_step: TimeStep;
var<uniform> schedule: SubstepSchedule;
var<uniform> counts: Counts;
var<uniform> materials: array<Material, MAX_MATERIALS>;
var<table> points;     // With the radius in m
var<table> velocities; // With the inverse of the mass that it has for one contact

// A row of `nodes` is the first link, the flags, the mass and the material. A row of `headers` is the same, with
// the flags of this interval's contacts, and with the least pair that was left out in place of the mass.
fn contacts_in(flags: u32) -> u32 {
  return flags & 3u;
}

fn pairs_in(flags: u32) -> u32 {
  return (flags >> 2u) & 31u;
}

fn is_pinned(flags: u32) -> bool {
  return (flags & PINNED) != 0u;
}

fn links_in(flags: u32) -> u32 {
  return flags >> LINKS_SHIFT;
}

const LONGEST_LEAD = 0x1p23f;
const FARTHEST_NODE = i32(FARTHEST_POINT) - 2 * i32(LONGEST_LEAD);

fn whole_units(units: vec3f) -> vec3i {
  return vec3i(round(clamp(units, vec3f(-LONGEST_LEAD), vec3f(LONGEST_LEAD))));
}

fn lead_of(velocity: vec3f) -> vec3i {
  return whole_units(velocity * schedule.lead);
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
  return time_step.dt / schedule.intervals;
}
