// Keeps water on one side of a thin box from acting on water on the other. Two points on opposite sides,
// a_i and a_j in from the rim, are taken to be sqrt(r^2 + 4 a_i a_j) apart, which is the way round the rim.
// Unlike a test of sight, this has no jump. Lengths are in cell widths.
#include "geometry/obstacles.wgsl"

// The range of indices, from x up to y, that holds every thin box within reach.
fn screens_near(place: Place) -> vec2u {
  var screens = vec2u(obstacles.count, 0u);
  if (THIN_OBSTACLES) {
    for (var index = obstacles.first_thin; index < obstacles.count; index++) {
      if (may_be_within(index, gaps_to_obstacle(index, place), 1.0)) {
        screens = vec2u(min(screens.x, index), index + 1u);
      }
    }
  }
  return screens;
}

struct Detour {
  squared: f32, // What is added to r^2
  arm: vec3f,   // Half its gradient at i
  parting: f32, // Half its rate of change, m/s
}

// The nearest rim, with the distance positive inside it. `across` marks the thin axis.
fn nearest_rim(gaps: Gaps, across: vec3<bool>) -> Surface {
  let surface = nearest_surface(Gaps(select(gaps.below, vec3f(-1e9), across), select(gaps.above, vec3f(-1e9), across)), 0.0);
  return Surface(-surface.distance, -surface.normal);
}

// Particle i is at `place`, and `r` runs from j to i. Positions are first taken back by `rewind` reaches
// per m/s of velocity.
fn detour_between(screens: vec2u, place: Place, r: vec3f, velocity_i: vec3f, velocity_j: vec3f, rewind: f32) -> Detour {
  var detour = Detour();
  if (THIN_OBSTACLES) {
    for (var index = screens.x; index < screens.y; index++) {
      let gaps_i = gaps_to_obstacle(index, place);
      let gaps_j = Gaps(gaps_i.below + r, gaps_i.above - r);
      let across = vec3u(obstacles.solids[index].thin_axis) == vec3u(0u, 1u, 2u);
      let rim_i = nearest_rim(gaps_i, across);
      let rim_j = nearest_rim(gaps_j, across);
      if (any(across & (sides_of(gaps_i) != sides_of(gaps_j))) && min(rim_i.distance, rim_j.distance) > 0.0) {
        let inwards_i = dot(rim_i.normal, velocity_i);
        let inwards_j = dot(rim_j.normal, velocity_j);
        let a_i = rim_i.distance - rewind * inwards_i;
        let a_j = rim_j.distance - rewind * inwards_j;
        detour.squared += 4.0 * max(a_i * a_j, 0.0);
        detour.arm += 2.0 * a_j * rim_i.normal;
        detour.parting += 2.0 * (a_j * inwards_i + a_i * inwards_j);
      }
    }
  }
  return detour;
}
