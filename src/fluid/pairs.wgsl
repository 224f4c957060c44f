// The particle that an invocation works on, and its relation to a neighbour.
#include "fluid/model.wgsl"
#include "geometry/obstacles.wgsl"
#include "gpu/dispatch.wgsl"
#include "space/neighbours.wgsl"

var<uniform> gate: GateView;
var<uniform> clock: Clock;
var<storage, read> sorted_positions: array<vec4u>;

const SOFTENING = 0.0025; // (0.1 h)^2 in reaches; keeps the artificial viscosity finite

// From "force_walls.wgsl" to "force.wgsl".
struct Handover {
  wall_acceleration: vec3f,
  slot: u32,
}

var<private> position: vec4u;
var<private> place: Place;
var<private> screens: vec2u;

// Returns whether there is such a particle at most `rings` cells outside the chunk.
fn take_particle(index: u32, rings: i32) -> bool {
  if (gate.open == 0u || index >= sorted_count()) {
    return false;
  }
  position = sorted_positions[index];
  place = place_of(position.xyz);
  screens = screens_near(place);
  return is_owned_within(position.xyz, rings);
}

// From a neighbour to this particle. Pair sums stay in position units, UNITS_PER_CELL to a reach, and are
// scaled once at the end.
fn units_from_neighbour(index: u32) -> vec3f {
  let apart = vec3f(bitcast<vec3i>(position.xyz - sorted_positions[index].xyz));
  if (PERIODIC) {
    return apart * grid.stretch;
  }
  return apart;
}

fn is_hidden(apart: vec3f) -> bool {
  return is_screened(screens, place, apart / -UNITS_PER_CELL);
}

fn metres_per_unit() -> f32 {
  return fluid.reach / UNITS_PER_CELL;
}
