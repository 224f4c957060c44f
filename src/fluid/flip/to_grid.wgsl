// Gives the chunk's cells the velocity and the volume of the particles round them (Zhu & Bridson 2005). A workgroup
// sums a tile in fixed point, from the particles in it and in a ring of one cell, so that no two write the same cell.
// Also binds: chunk, clock, entry_starts, flip, fluid, grid, guard, level, plane_shapes, planes, sorted_positions,
//   tile_counts, tile_keys, tile_links, tile_lists, tiling
#include "fluid/flip/formats.wgsl"
#include "fluid/flip/tile_particles.wgsl"
#include "fluid/now.wgsl"
#if THICK
#include "fluid/flip/state.wgsl"
#end

#if THICK
var<storage, read> sorted_states: array<vec4u>;
#end
var<storage, read> sorted_payloads: array<vec4f>;
var<volume, write> transferred: wide;

const ONE = 0x1p19f;      // A whole weight, which leaves room for 500 times the density at rest
const LEAST_MASS = 64;    // Below this, rounding would swamp a face's velocity
const LEAST_DENSITY = 1.0 / 32.0; // A lighter particle weighs this much, for the same reason

// No particle is faster.
fn speed_scale() -> f32 {
  return max(clock.speed, 1e-12);
}

// Adding 1.5 x 2^23 leaves the nearest integer in a float's last bits, which is quicker than a conversion.
fn to_fixed(value: f32) -> i32 {
  return bitcast<i32>(value + 12582912.0) - 0x4B400000;
}

// Each kind of face has a pair of sums, its mass and its momentum. The last pair shares the volume.
fn add_particle(tile: Tile, index: u32, lane: u32) {
  let position = sorted_positions[index].xyz;
  let velocity = sorted_payloads[index].xyz * (ONE / speed_scale());
  let local = grid_cell_of(position) - cell_in(tile, vec3i());
  let within = within_grid_cell(position);
  var worth = vec2f(1.0); // Its mass and its volume
#if MATERIALS
  worth.x = max(density_of(material_of(sorted_payloads[index].w)), LEAST_DENSITY);
#end
#if THICK
  worth.y = shrinkage(unpack_state(sorted_states[index]).compaction);
#end
  let screens = screens_in_tile(tile, local, within);
  let members = members_for(lane);
#for kind NODE_KINDS
  const axis = select(kind * AXIS_STEP, 3u, kind == DIMENSIONS);
  let nodes = nodes_for(local, within, axis, lane);
  let terms = vec2f(ONE, vec4f(velocity, ONE)[axis]);
  let in_turn = select(terms, terms.yx, members.x != 0u);
#for corner CORNER_COUNT
  let node = node_at(nodes, in_block(corner, 1u));
  var weight = weight_of(nodes.weights, in_block(corner, 1u)) * worth[kind / DIMENSIONS];
#if SCREENS
  weight = select(weight, 0.0, is_screened(screens, node - local));
#end
  add_to(kind, members.x, node, to_fixed(weight * in_turn.x));
  if (kind < DIMENSIONS) {
    add_to(kind, members.y, node, to_fixed(weight * in_turn.y));
  }
#end
#end
}

// The mean near a no-slip wall is that of a point farther from the wall than the face.
fn at_face(velocity: f32, wall: Wall, axis: u32) -> f32 {
  if (wall.distance <= 0.005 || wall.distance >= 1.0) {
    return velocity;
  }
  let slip = velocity - wall.velocity[axis];
  return velocity - adherence(slip) * slip * (1.0 - wall.distance / centroid_distance(wall.distance));
}

fn write_cell(tile: Tile, local: vec3i) {
  let texel = texel_in(tile.slot, local);
  var cell = Transferred(vec3f(), vec3(false), f32(dot(sums_at(DIMENSIONS, local), vec2i(1))) * (flip.particle_volume / ONE));
  for (var kind = 0u; kind < DIMENSIONS; kind++) {
    let axis = kind * AXIS_STEP;
    let totals = sums_at(kind, local);
    var velocity = speed_scale() * (f32(totals.y) / f32(max(totals.x, 1)));
    if (fluid.no_slip != 0u) {
      velocity = at_face(velocity, wall_at_face(cell_in(tile, local), plane_at(texel), axis), axis);
    }
    cell.velocity = select(cell.velocity, vec3f(velocity), unit(axis) != vec3i());
    cell.has_mass |= (unit(axis) != vec3i()) & vec3(totals.x >= LEAST_MASS);
  }
  store_transferred(texel, pack_transferred(cell));
}
