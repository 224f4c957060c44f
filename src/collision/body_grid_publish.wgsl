// Writes the lists into the table. A race has ordered them, so each is put into the order of its bodies.
// Also binds: frame
#include "collision/body_cells.wgsl"
#include "gpu/dispatch.wgsl"
#include "gpu/table.wgsl"

var<storage, read> heads: array<u32>;
var<storage, read> links: array<vec4u>;
var<table, write> body_grid;

fn least_link_after(slot: u32, before: u32) -> u32 {
  var least = LINK_MASK;
  for (var link = heads[slot]; link != 0u; link = links[link - 1u].w & LINK_MASK) {
    least = select(least, min(least, link), link > before);
  }
  return select(least, 0u, least == LINK_MASK);
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let item = first_item(group) + lane;
  if (item == 0u) {
    store_words(body_grid, 0u, vec4u(heads[frame.body_slot_mask + 1u]));
  }
  if (item < body_count()) {
    let own = links[item];
    let next = least_link_after(slot_of_cell(cell_of_row(own), level_in(own.w)), item + 1u);
    store_words(body_grid, 1u + item, vec4u(own.xyz, (own.w & ~LINK_MASK) | next));
  }
  if (4u * item < frame.body_slot_mask) {
    store_words(body_grid, 1u + body_count() + item, vec4u(least_link_after(4u * item, 0u), least_link_after(4u * item + 1u, 0u),
                                                           least_link_after(4u * item + 2u, 0u), least_link_after(4u * item + 3u, 0u)));
  }
}
