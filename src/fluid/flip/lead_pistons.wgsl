// Velocities hold in the middle of a step, so the pistons must give theirs for then. Otherwise the water would lag behind
// a piston, whose gauge would take the gap for a trough. One invocation.
// Also binds: clock
#include "fluid/now.wgsl"

var<uniform> guard: StepGuardView;
var<storage, read_write> piston_states: array<PistonState>;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main() {
  for (var piston = 0u; piston < arrayLength(&piston_states) && guard.open != 0u; piston++) {
    piston_states[piston].lead = 0.5 * clock.step;
  }
}
