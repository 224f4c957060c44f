// Tells the grid what flows through an inlet in the step under way. One invocation.
// Also binds: clock, emitter, fluid, grid, obstacles, schedule
#include "fluid/emitter.wgsl"

var<storage, read_write> flip: Flip;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main() {
  let side = 2u * u32(emitter.normal.y != 0.0) + u32(emitter.normal.x + emitter.normal.y < 0.0);
  let top = f32(emitter.centre.cell.z) + emitter.centre.within.z + emitter.half_height;
  flip.inflows[side] = vec4f(emitter_speed() * emitter.normal, 2.0 * top);
}
