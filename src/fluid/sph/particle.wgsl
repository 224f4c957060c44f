// The sorted particle that an invocation works on.
#include "fluid/sph/model.wgsl"
#include "geometry/screens.wgsl"
#include "gpu/dispatch.wgsl"
#include "space/store/sorted.wgsl"

var<uniform> guard: StepGuardView;

var<private> position: vec4u;
var<private> place: Place;
var<private> screens: vec2u;

// Returns whether there is such a particle at most `rings` cells outside the chunk.
fn take_particle(index: u32, rings: i32) -> bool {
  if (guard.open == 0u || index >= sorted_count()) {
    return false;
  }
  position = sorted_positions[index];
  place = place_of(position.xyz);
  screens = screens_near(place);
  return is_owned_within(position.xyz, rings);
}
