// The solids that particles meet: the domain's walls first, then the colliders. The sinks come last.
#include "geometry/solid.wgsl"

var<uniform> obstacles: Obstacles;

// Skips the walls for a place that is far from all of them.
fn first_obstacle(place: Place) -> u32 {
  return select(0u, obstacles.wall_count, cell_between(place.cell, obstacles.inner_low, obstacles.inner_high));
}

// To the nearest periodic image of an obstacle.
fn gaps_to_obstacle(index: u32, place: Place) -> Gaps {
  let solid = obstacles.solids[index];
  var image = place;
  if (PERIODIC) {
    let to_centre = 0.5 * (vector_between(place, solid.low) + vector_between(place, solid.high)) / grid.stretch;
    image.cell += grid.period * vec3i(round(to_centre / vec3f(max(grid.period, vec3i(1)))));
  }
  return gaps_to(solid, image);
}

// A quick test that may also say yes to an obstacle a little farther than `distance`.
fn may_be_within(index: u32, gaps: Gaps, distance: f32) -> bool {
  return all(max(gaps.below, gaps.above) < vec3f(distance + obstacles.solids[index].radius));
}

fn distance_to_obstacles(place: Place) -> f32 {
  var distance = 1.0;
  for (var index = first_obstacle(place); index < obstacles.count; index++) {
    distance = min(distance, nearest_surface(gaps_to_obstacle(index, place), obstacles.solids[index].radius).distance);
  }
  return distance;
}

fn has_left_domain(place: Place) -> bool {
  let gaps = gaps_to(obstacles.limits, place);
  return any((gaps.below > vec3f()) | (gaps.above >= vec3f()));
}

// The periodic image that lies in the domain.
fn wrapped(place: Place) -> Place {
  let laps = vec3i(floor(vec3f(place.cell) / vec3f(max(grid.period, vec3i(1)))));
  return Place(place.cell - laps * grid.period, place.within);
}

// Whether any part of the way from a place, by a shift in cell widths, lies in one of a range of the solids.
fn crosses_any(first: u32, end: u32, place: Place, shift: vec3f) -> bool {
  for (var index = first; index < end; index++) {
    let span = span_along(gaps_to_obstacle(index, place), obstacles.solids[index].radius, nonzero(shift));
    if (max(span.x, 0.0) <= min(span.y, 1.0)) {
      return true;
    }
  }
  return false;
}

fn meets_collider(place: Place, shift: vec3f) -> bool {
  return crosses_any(obstacles.wall_count, obstacles.count, place, shift);
}

fn meets_sink(place: Place, shift: vec3f) -> bool {
  return crosses_any(obstacles.count, obstacles.sinks_end, place, shift);
}
