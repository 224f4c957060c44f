// Sums over the particles that reach a tile: those in it, and in a ring of one cell. The includer defines
// `add_particle(tile: Tile, index: u32, lane: u32)` and `write_cell(tile: Tile, local: vec3i)`.
//
// Neighbouring particles add to the same nodes, and lanes that meet in one of workgroup memory's 32 banks wait for each
// other. So sums come in pairs, and a sum's bank follows from its member of the pair and the parities of its node. Each of
// 16 lanes in a row takes the members and the parities in another order.
#include "fluid/flip/bins.wgsl"
#include "fluid/flip/weights.wgsl"
#include "space/grid/each_listed.wgsl"
#include "space/store/sorted.wgsl"

var<uniform> guard: StepGuardView;

const TEAM = 16u; // Lanes that share a row of cells

const PAIR_WORDS = 2u * TILE_CELLS;

var<workgroup> sums: array<atomic<i32>, SUM_PAIRS * PAIR_WORDS>;

fn is_wanted() -> bool {
  return guard.open != 0u;
}

// Of a pair's first member. The second lies CORNERS words on. A node outside the tile wraps round.
fn word_of(pair: u32, node: vec3i) -> u32 {
  const PLACES = vec3u(0u, 1u, DIMENSIONS - 1u);
  let at = bitcast<vec3u>(node);
  let parts = ((at & vec3u(1u)) << PLACES) | ((((at >> vec3u(1u)) & vec3u(3u)) << (2u * PLACES)) * (2u * CORNERS));
  return (parts.x + pair * PAIR_WORDS) + parts.y + parts.z;
}

// A lane's two members of a pair, as offsets in words.
fn members_for(lane: u32) -> vec2u {
  return vec2u(lane & CORNERS, CORNERS - (lane & CORNERS));
}

fn add_to(pair: u32, member: u32, node: vec3i, term: i32) {
  atomicAdd(&sums[word_of(pair, node) + member], term);
}

fn sums_at(pair: u32, local: vec3i) -> vec2i {
  return vec2i(atomicLoad(&sums[word_of(pair, local)]), atomicLoad(&sums[word_of(pair, local) + CORNERS]));
}

// A particle's nodes of one kind, in a lane's order. Those outside the tile weigh nothing.
struct Nodes {
  weights: Weights,
  second: vec3i,
}

fn nodes_for(local: vec3i, within: vec3f, axis: u32, lane: u32) -> Nodes {
  let weights = weights_for(local, within, axis);
  let low = select(vec3f(), weights.low, bitcast<vec3u>(weights.first) < vec3u(8u));
  let high = select(vec3f(), weights.high, bitcast<vec3u>(weights.first + 1) < vec3u(8u));
  let swaps = (weights.first ^ in_block(lane % CORNERS, 1u)) & AXES;
  return Nodes(Weights(weights.first + swaps, select(low, high, swaps != vec3i()), select(high, low, swaps != vec3i())), weights.first + AXES - swaps);
}

fn node_at(nodes: Nodes, corner: vec3i) -> vec3i {
  return select(nodes.weights.first, nodes.second, corner != vec3i());
}

// Only the tile's own nodes count, so its links need not be made yet.
fn screens_in_tile(tile: Tile, local: vec3i, within: vec3f) -> u32 {
#if SCREENS
  if (plane_at(texel_in(tile.slot, clamp(local, vec3i(), tile.extent - 1))).clearance < 4.0) {
    return screens_around(tile, local, within);
  }
#end
  return 0u;
}

// `part` is the chunk's part of the tile.
fn add_particles(tile: Tile, part: CellBox, lane: u32) {
  let low = part.low - AXES;
  let size = vec3u(part.high + AXES - low);
  for (var row = lane / TEAM; row < size.y * size.z; row += WORKGROUP_SIZE / TEAM) {
    let bin = bin_of(low + vec3i(0, i32(row % size.y), i32(row / size.y)));
    let end = entry_starts[bin + size.x];
    for (var index = entry_starts[bin] + lane % TEAM; index < end; index += TEAM) {
      add_particle(tile, index, lane);
    }
  }
}

fn work_on_tile(tile: Tile, lane: u32) {
  for (var word = lane; word < SUM_PAIRS * TILE_CELLS; word += WORKGROUP_SIZE) {
    atomicStore(&sums[word], 0);
    atomicStore(&sums[word + SUM_PAIRS * TILE_CELLS], 0);
  }
  workgroupBarrier(); // The sums are zero before anyone adds to them.

  let part = owned_part_of(tile.coordinates);
  add_particles(tile, part, lane);
  workgroupBarrier(); // The sums are complete.

  for (var index = lane; index < TILE_CELLS; index += WORKGROUP_SIZE) {
    let local = in_block(index, 3u);
    if (cell_between(cell_in(tile, local), part.low, part.high)) {
      write_cell(tile, local);
    }
  }
  workgroupBarrier(); // The next tile clears them.
}
