// Puts each body at the head of its slot's list.
// Also binds: frame, poses, shapes
#include "collision/body_cells.wgsl"
#include "collision/pose_table.wgsl"
#include "collision/shape_table.wgsl"
#include "gpu/dispatch.wgsl"

var<table> body_growths;
var<storage, read_write> heads: array<atomic<u32>>; // Of each slot, and then the levels that are in use
var<storage, read_write> links: array<vec4u>;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let body = first_item(group) + lane;
  if (body >= body_count()) {
    return;
  }
  let shape = frame.first_body + body;
  let cells = 2.0 * (shape_at(shape).radius + load_floats(body_growths, body).x) / (frame.unit * f32(frame.body_cell));
  let level = min(firstLeadingBit(u32(clamp(ceil(cells), 1.0, 1e9)) - 1u) + 1u, LAST_LEVEL);
  let reach = u32(min(0.5 * cells * REACH_STEPS / exp2(f32(level)), 63.0));
  let row = vec4u(bitcast<vec3u>(pose_at(shape).position), (level << LINK_BITS) | (reach << REACH_SHIFT));
  links[body] = row;
  if (!is_present(shape)) {
    return;
  }
  links[body].w = row.w | atomicExchange(&heads[slot_of_cell(cell_of_row(row), level)], body + 1u);
  if (((atomicLoad(&heads[frame.body_slot_mask + 1u]) >> level) & 1u) == 0u) {
    atomicOr(&heads[frame.body_slot_mask + 1u], 1u << level);
  }
}
