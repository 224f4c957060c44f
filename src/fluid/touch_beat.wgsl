// Has the solids take the step that the fluid has just taken, or none if the gate was shut. One invocation.
#include "fluid/model.wgsl"
#include "fluid/now.wgsl"

var<uniform> gate: GateView;
var<storage, read_write> beat: Beat;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main() {
  beat.step = 0.0;
  if (gate.open != 0u) {
    let left = vec2u(clock.ticks_left_low - clock.step_ticks, clock.ticks_left_high - u32(clock.ticks_left_low < clock.step_ticks));
    let ticks = vec2f(clock.goal - left - vec2u(0u, u32(clock.goal.x < left.x)));
    beat = Beat(clock.step, (ticks.x + 0x1p32f * ticks.y) * fluid.tick);
  }
}
