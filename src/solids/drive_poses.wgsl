// Puts each rigid collider that moves where its motion has it.
#include "gpu/dispatch.wgsl"
#include "solids/drive.wgsl"

var<uniform> figures: array<Figure, MAX_FIGURES>;
var<storage, read_write> poses: array<Pose>;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let figure = first_item(group) + lane;
  if (figure >= frame.first_body) {
    return;
  }
  if ((figures[figure].roles & MOVES) == 0u || figures[figure].form == PLIANT) {
    return;
  }
  let drive = drives[figure];
  let driven = driven_by(drive);
  let lever = turned(driven.orientation, drive.lever);
  let period = vec3f(frame.period) * frame.unit;
  let shift = driven.shift - period * floor(driven.shift / max(period, vec3f(1e-9)));
  poses[figure] = Pose(moved_by(drive.pivot, shift + lever), driven.orientation, driven.velocity + cross(driven.spin, lever), driven.spin, vec4f());
}
