// Nodes are the masses that move: cloths' vertices, and soft bodies' proxies and lattice points.
#include "gpu/dispatch.wgsl"
#include "gpu/table.wgsl"
#include "collision/frame.wgsl"

var<uniform> time_step: TimeStep;
var<uniform> schedule: SubstepSchedule;
var<uniform> counts: Counts;
var<uniform> materials: array<Material, MAX_MATERIALS>;
var<table> points;     // With its Crush
var<table> velocities; // With the inverse of the mass that it has for one contact

// A row of `nodes` is the first link, the flags, the mass and the material. A row of `headers` is the same, with the
// count of this interval's planes among the flags, and with the node's constant stiffness in place of the mass.
fn planes_in(flags: u32) -> u32 {
  return flags & 7u;
}

fn is_pinned(flags: u32) -> bool {
  return (flags & PINNED) != 0u;
}

fn links_in(flags: u32) -> u32 {
  return flags >> LINKS_SHIFT;
}

// What contacts have done to a node.
struct Crush {
  heaviness: f32,     // Multiplies its inertia, and so the stiffness of its contacts
  may_be_inside: bool, // Of a rigid solid
  is_held: bool,       // By one, in this substep
}

// Any positive word stands for a node that is not heavy.
fn crush_in(word: i32) -> Crush {
  return Crush(max(-bitcast<f32>(word & ~3), 1.0), (word & 1) != 0, (word & 2) != 0);
}

fn word_of(crush: Crush) -> i32 {
  return (bitcast<i32>(-crush.heaviness) & ~3) | i32(crush.may_be_inside) | (i32(crush.is_held) << 1u);
}

const LONGEST_MOVE = 0x1p26f;
const FARTHEST_NODE = i32(FARTHEST_POINT) - 4 * i32(LONGEST_MOVE);

fn whole_units(metres: vec3f) -> vec3i {
  return vec3i(round(clamp(metres / frame.unit, vec3f(-LONGEST_MOVE), vec3f(LONGEST_MOVE))));
}

fn point_of(node: u32) -> vec3i {
  return load_ints(points, node).xyz;
}

fn velocity_of(node: u32) -> vec3f {
  return load_floats(velocities, node).xyz;
}

// The seconds between two searches for contacts.
fn interval() -> f32 {
  return time_step.dt / schedule.intervals;
}

fn substep() -> f32 {
  return interval() / schedule.substeps;
}
