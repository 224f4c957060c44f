// Gives each tile the slots of its neighbours, its children and its parent.
// Also binds: directory, tiling
#include "gpu/dispatch.wgsl"
#include "space/grid/lookup.wgsl"

var<uniform> tile_totals: TileTotals;
var<storage, read> tile_counts: TileCountsView;
var<storage, read> tile_keys: array<vec4i>;
var<volume, write> tile_links: r32uint;

const LINKS = 27u + 8u + 1u;

fn link(slot: u32, number: u32) {
  var level = u32(tile_keys[slot].w) & ~(FOREIGN | BORDER);
  var other = tile_keys[slot].xyz;
  var texel = parent_link(slot);
  if (number < 27u) {
    let side = vec3i(vec3u(number % 3u, number / 3u % 3u, number / 9u)) - 1;
    let period = (period_on(level) + 7) >> vec3u(3u);
    other += side;
    other += period * (vec3i(other < vec3i()) - vec3i(other >= period));
    texel = neighbour_link(slot, side);
  } else if (number < 35u) {
    let octant = vec3i((vec3u(number - 27u) >> vec3u(0u, 1u, 2u)) & vec3u(1u));
    other = 2 * other + octant;
    level = select(level - 1u, tiling.levels, level == 0u);
    texel = child_link(slot, octant);
  } else {
    other >>= vec3u(1u);
    level++;
  }
  textureStore(tile_links, texel, vec4u(find_tile(other, level)));
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let fine = tile_totals.fine + tile_counts.ghosts;
  let items = (fine + tile_totals.coarse) * LINKS;
  for (var item = first_item(group) + lane; item < items; item += items_in_dispatch(group)) {
    let index = item / LINKS;
    link(select(tiling.fine_slots + index - fine, 1u + index, index < fine), item % LINKS);
  }
}
