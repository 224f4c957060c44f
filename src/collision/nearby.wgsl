// A walk over the shapes that may lie near a point, in an order that depends only on the state:
//   var near = shapes_near(point, radius, end);
//   while (next_shape(&near)) { ... near.shape ... }
// It has every shape below `end` that is no body, and at least the present bodies that come within `radius` m.
#include "collision/body_cells.wgsl"
#include "collision/pose_table.wgsl"

var<table> body_grid;

struct Nearby {
  shape: u32,
  next: u32,    // Counts those that are taken in turn
  skipped: u32, // From here on the bodies are not; they are spare, or come from the grid after the others
  end: u32,
  team: vec2u,  // Of those who share the walk: which this is, and how many they are
  point: vec3i,
  radius: f32,
  levels: u32,  // A bit for each that is left
  level: u32,
  low: vec3i,   // Of the cells to visit on this level
  size: vec3u,
  next_cell: u32,
  link: u32,
  cell: vec3i,
}

fn level_of_body(shape: u32) -> u32 {
  if (frame.body_cell == 0u) {
    return 0u;
  }
  return level_in(load_words(body_grid, 1u + shape - frame.first_body).w);
}

fn shapes_but_bodies(end: u32) -> Nearby {
  return Nearby(NO_SHAPE, 0u, frame.first_body, end, vec2u(0u, 1u), vec3i(), 0.0, 0u, 0u, vec3i(), vec3u(), 0u, 0u, vec3i());
}

// One lane's share of a walk. Bodies below `least_level` may be left out.
fn share_of_shapes_near(team: vec2u, least_level: u32, point: vec3i, radius: f32, end: u32) -> Nearby {
  var near = Nearby(NO_SHAPE, team.x, frame.spares, end, team, point, radius, 0u, 0u, vec3i(), vec3u(), team.x, 0u, vec3i());
  if (frame.body_cell != 0u) {
    let levels = load_words(body_grid, 0u).x & (~0u << least_level);
    let across = 1.0 + frame.axes * min(2.0 * radius / (frame.unit * f32(cell_width_on(firstTrailingBit(levels)))) + 1.0, 1e6);
    if (across.x * across.y * across.z < f32(frame.spares - frame.first_body)) {
      near.skipped = frame.first_body;
      near.levels = levels;
    }
  }
  return near;
}

fn shapes_near(point: vec3i, radius: f32, end: u32) -> Nearby {
  return share_of_shapes_near(vec2u(0u, 1u), 0u, point, radius, end);
}

fn cells_on_level(near: ptr<function, Nearby>) -> u32 {
  return near.size.x * near.size.y * near.size.z;
}

// The cells of all levels are dealt out in one round.
fn begin_level(near: ptr<function, Nearby>) {
  near.next_cell -= cells_on_level(near);
  near.level = firstTrailingBit(near.levels);
  near.levels &= near.levels - 1u;
  let reach = vec3f(near.radius + 0.5 * frame.unit * f32(cell_width_on(near.level)));
  near.low = body_cell_of(moved_by(near.point, -reach), near.level);
  let size = body_cell_of(moved_by(near.point, reach), near.level) - near.low + 1;
  let period = cells_in_period(near.level);
  near.size = vec3u(select(size, min(size, period), period > vec3i()));
}

fn begin_cell(near: ptr<function, Nearby>) {
  let row = near.next_cell / near.size.x;
  let layer = row / near.size.y;
  near.cell = wrapped_cell(near.low + vec3i(vec3u(near.next_cell - row * near.size.x, row - layer * near.size.y, layer)), near.level);
  near.next_cell += near.team.y;
  let slot = slot_of_cell(near.cell, near.level);
  near.link = load_words(body_grid, 1u + body_count() + slot / 4u)[slot % 4u];
}

// The exact test of the cell is dearer, and only tells apart those that share a slot.
fn is_in_reach(near: ptr<function, Nearby>, row: vec4u) -> bool {
  let reach = f32((row.w >> REACH_SHIFT) + 1u) * f32(cell_width_on(near.level)) / REACH_STEPS + near.radius / frame.unit;
  let apart = vec3f(nearest_image(bitcast<vec3i>(row.xyz) - near.point)) * frame.axes;
  if (dot(apart, apart) > reach * reach) {
    return false;
  }
  return level_in(row.w) == near.level && all(cell_of_row(row) == near.cell);
}

fn next_shape(near: ptr<function, Nearby>) -> bool {
  while (near.next >= frame.first_body && near.next < near.skipped && !is_present(near.next)) {
    near.next += near.team.y;
  }
  near.shape = select(near.next, near.next - near.skipped + frame.bodies_end, near.next >= near.skipped);
  if (near.shape < near.end) {
    near.next += near.team.y;
    return true;
  }
  var is_found = false;
  while (!is_found && ((near.link | near.levels) != 0u || near.next_cell < cells_on_level(near))) {
    if (near.link != 0u) {
      let row = load_words(body_grid, near.link);
      near.shape = frame.first_body + near.link - 1u;
      near.link = row.w & LINK_MASK;
      is_found = is_in_reach(near, row);
    } else if (near.next_cell < cells_on_level(near)) {
      begin_cell(near);
    } else {
      begin_level(near);
    }
  }
  return is_found;
}
