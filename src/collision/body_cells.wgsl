// The cells of the bodies' grid. It has a level for each size of body, and each body lies in the one cell of its level that
// holds its centre (Mirtich 1997). Cells are hashed into slots.
#include "collision/frame.wgsl"

const LAST_LEVEL = 30u;

// A body on this level reaches at most half as far from its centre, in units.
fn cell_width_on(level: u32) -> i32 {
  return i32(select(frame.body_cell << level, FARTHEST_POINT, (FARTHEST_POINT >> level) < frame.body_cell));
}

// 0 along an axis that is not periodic.
fn cells_in_period(level: u32) -> vec3i {
  return select(vec3i(), max(frame.period / cell_width_on(level), vec3i(1)), frame.period > vec3i());
}

fn floor_divided(number: vec3i, divisor: vec3i) -> vec3i {
  return select(number, number - divisor + 1, number < vec3i()) / divisor;
}

// Cells count on past the end of a period.
fn body_cell_of(point: vec3i, level: u32) -> vec3i {
  if (all(frame.period == vec3i())) {
    return floor_divided(point, vec3i(cell_width_on(level))) * vec3i(frame.axes);
  }
  let count = cells_in_period(level);
  let wraps = count > vec3i();
  let laps = select(vec3i(), floor_divided(point, max(frame.period, vec3i(1))), wraps);
  let width = select(vec3i(cell_width_on(level)), (frame.period + count - 1) / max(count, vec3i(1)), wraps);
  return (floor_divided(point - laps * frame.period, width) + laps * count) * vec3i(frame.axes);
}

fn wrapped_cell(cell: vec3i, level: u32) -> vec3i {
  if (all(frame.period == vec3i())) {
    return cell;
  }
  let count = cells_in_period(level);
  return cell - count * floor_divided(cell, max(count, vec3i(1)));
}

fn slot_of_cell(cell: vec3i, level: u32) -> u32 {
  let hash = dot(bitcast<vec3u>(cell), vec3u(0x8DA6B343u, 0xD8163841u, 0xCB1AB31Fu)) + level * 0x9E3779B9u;
  return (hash ^ (hash >> 15u)) & frame.body_slot_mask;
}

// The table `body_grid` has a row with a bit for each level that is in use, a row for each body with its position and a
// link, and then the first link of each slot, four to a row. In its low bits a link has 1 + the next body of the slot, or 0.
// Above those it has the body's level, and then how far the body reaches.
const LINK_BITS = 21u;
const LINK_MASK = (1u << LINK_BITS) - 1u;
const REACH_SHIFT = LINK_BITS + 5u;
const REACH_STEPS = 128.0; // In the width of a cell

fn level_in(link: u32) -> u32 {
  return (link >> LINK_BITS) & 31u;
}

fn cell_of_row(row: vec4u) -> vec3i {
  return wrapped_cell(body_cell_of(bitcast<vec3i>(row.xyz), level_in(row.w)), level_in(row.w));
}

fn body_count() -> u32 {
  return frame.bodies_end - frame.first_body;
}
