// Gives the chunk's cells the share that each material has of the particles round them or, with STATES, the mean of the
// particles' states. It works as "fluid/flip/to_grid.wgsl" does.
// Also binds: chunk, entry_starts, flip, fluid, grid, guard, level, plane_shapes, planes, sorted_positions,
//   tile_counts, tile_keys, tile_links, tile_lists, tiling
#include "fluid/flip/state.wgsl"
#include "fluid/flip/tile_particles.wgsl"

#if STATES
var<uniform> materials: Materials;
var<storage, read> sorted_states: array<vec4u>;
var<volume, write> carried_normal: wide; // And the compaction
var<volume, write> carried_shear: wide;
#else
var<storage, read> sorted_payloads: array<vec4f>;
var<volume, write> shares: wide; // Of 16 bits each
#end

const ONE = 0x1p24f; // A whole weight, which leaves room for 16 times the density at rest

fn add_particle(tile: Tile, index: u32, lane: u32) {
  let position = sorted_positions[index].xyz;
  let local = grid_cell_of(position) - cell_in(tile, vec3i());
  let within = within_grid_cell(position);
  let screens = screens_in_tile(tile, local, within);
#if STATES
  let state = unpack_state(sorted_states[index]);
  let terms = mat2x4f(vec4f(state.normal / materials.most_stress, state.compaction / MOST_COMPACTION), vec4f(state.shear / materials.most_stress, 1.0));
  let members = members_for(lane);
#else
  let material = material_of(sorted_payloads[index].w);
#end
  let nodes = nodes_for(local, within, 3u, lane);
  for (var corner = 0u; corner < CORNERS; corner++) {
    let node = node_at(nodes, in_block(corner, 1u));
    let weight = weight_of(nodes.weights, in_block(corner, 1u));
    if (weight > 0.0 && !is_screened(screens, node - local)) {
#if STATES
#for pair SUM_PAIRS
      let both = clamp(select(terms[pair / 2u].xy, terms[pair / 2u].zw, pair % 2u == 1u), vec2f(-1.0), vec2f(1.0));
      let in_turn = vec2i(round(ONE * weight * select(both, both.yx, members.x != 0u)));
      add_to(pair, members.x, node, in_turn.x);
      add_to(pair, members.y, node, in_turn.y);
#end
#else
      add_to(material / 2u, material % 2u * CORNERS, node, i32(ceil(ONE / 32.0 * weight)));
#end
    }
  }
}

fn write_cell(tile: Tile, local: vec3i) {
  let texel = texel_in(tile.slot, local);
  var totals = mat2x4f(vec4f(vec4i(sums_at(0u, local), sums_at(1u, local))), vec4f(vec4i(sums_at(2u, local), sums_at(3u, local))));
#if STATES
  // Under a small weight, rounding would swamp the mean.
  let scale = select(0.0, 1.0 / max(totals[1].w, 1.0), totals[1].w > 0x1p-8f * ONE) * vec4f(vec3f(materials.most_stress), MOST_COMPACTION);
  store_carried_normal(texel, select(bitcast<vec4u>(scale * totals[0]), vec4u(), scale == vec4f()));
  store_carried_shear(texel, select(vec4u(bitcast<vec3u>(scale.xyz * totals[1].xyz), 0u), vec4u(), scale == vec4f()));
#else
  totals *= 1.0 / max(dot(totals[0] + totals[1], vec4f(1.0)), 1.0);
  store_shares(texel, vec4u(pack2x16unorm(totals[0].xy), pack2x16unorm(totals[0].zw), pack2x16unorm(totals[1].xy), pack2x16unorm(totals[1].zw)));
#end
}
