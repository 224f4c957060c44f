// The end of a particle's move.
#include "fluid/flip/bins.wgsl"
#include "fluid/flip/walls.wgsl"
#include "fluid/reductions.wgsl"
#include "geometry/obstacles.wgsl"

var<storage, read_write> positions: array<vec4u>;
var<storage, read_write> payloads: array<vec4f>;

const LONGEST_SHIFT = 3.95; // Along an axis; a chunk holds particles up to 4 outside it
const WALL_SKIN = 0.02;

struct Move {
  shift: vec3f, // In cells
  velocity: vec3f,
}

// Particles that stopped exactly at a surface would merge for good, so each comes back by a part of its overshoot.
fn rebound(overshoot: vec3f) -> vec3f {
  return clamp(0.2 * overshoot, vec3f(-0.2), vec3f(0.2));
}

fn between_walls(position: vec3u, wanted: Move) -> Move {
  let gaps = wall_gaps(grid_cell_of(position));
  let from_centre = within_grid_cell(position) - 0.5;
  let least = WALL_SKIN - gaps.low - from_centre;
  let most = gaps.high - from_centre - WALL_SKIN;
  let shift = clamp(wanted.shift, vec3f(-LONGEST_SHIFT), vec3f(LONGEST_SHIFT));
  let stopped = min(max(shift, least), most);
  let velocity = select(select(wanted.velocity, max(wanted.velocity, vec3f()), shift < least), min(wanted.velocity, vec3f()), shift > most);
  return Move(stopped - rebound(shift - stopped), velocity);
}

// Stores the particle, and returns its squared speed and how many of the store's cells it has moved, as bits.
fn arrive(slot: u32, position: vec4u, wanted: Move, compression: f32) -> vec2u {
  let start = place_of(position.xyz);
  let speed_squared = magnitude_bits(dot(wanted.velocity, wanted.velocity));
  if (speed_squared > magnitude_bits(fluid.speed_limit * fluid.speed_limit)) {
    report_fault(FAULT_BLOW_UP, start, length(wanted.velocity), compression);
    return vec2u();
  }
  let done = between_walls(position.xyz, wanted);
  let shift = done.shift * vec3f(AXES);
  var end = position + vec4u(bitcast<vec3u>(vec3i(round(shift * UNITS_PER_GRID_CELL))), 0u);
  if (has_left_domain(place_of(end.xyz)) || meets_sink(start, 0.5 * shift * aspect())) {
    end.w = DEAD_ID;
    atomicAdd(&reductions.removed, 1u);
  }
  positions[slot] = end;
  // The sign of a zero may depend on what lay in an unused texel.
  let bits = bitcast<vec4u>(vec4f(done.velocity, compression));
  payloads[slot] = bitcast<vec4f>(select(bits, vec4u(), bits == vec4u(0x80000000u)));
  return vec2u(magnitude_bits(dot(done.velocity, done.velocity)), magnitude_bits(0.5 * max(abs(shift.x), max(abs(shift.y), abs(shift.z)))));
}

// Looking first spares nearly every call the atomic write.
fn report_extremes(extremes: vec2u) {
  if (extremes.x > atomicLoad(&reductions.speed_squared)) {
    atomicMax(&reductions.speed_squared, extremes.x);
  }
  if (extremes.y > atomicLoad(&reductions.travel)) {
    atomicMax(&reductions.travel, extremes.y);
  }
}
