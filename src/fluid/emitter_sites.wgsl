// Where an emitter's particles are born: half a spacing in front of its disc, or of an inlet's side.
#include "fluid/model.wgsl"
#include "geometry/obstacles.wgsl"
#include "gpu/dispatch.wgsl"

var<uniform> emitter: Emitter; // Or a periodic image of it

struct Site {
  position: vec3u,
  place: Place,
  is_open: bool, // In the disc and the domain, and clear of fixed boxes and spheres
}

fn emitter_origin() -> vec3i {
  return emitter.centre.cell - 512;
}

fn to_units(widths: vec3f) -> vec3u {
  return bitcast<vec3u>(vec3i(round(widths / grid.stretch * UNITS_PER_CELL)));
}

fn site_at(number: u32) -> Site {
  let sides = vec2u(emitter.sites_across, emitter.sites_along);
  let doubled = 2 * vec2i(vec2u(number % sides.x, number / sides.x)) + 1 - vec2i(sides);
  let centre = (bitcast<vec3u>(emitter.centre.cell) << vec3u(CELL_BITS)) + vec3u(emitter.centre.within * UNITS_PER_CELL);
  let position = centre + to_units(0.5 * (f32(doubled.x) * emitter.across + f32(doubled.y) * emitter.along + fluid.spacing * emitter.normal));
  let place = place_near(emitter_origin(), position);
  let in_disc = number < sides.x * sides.y && (emitter.is_inlet != 0u || dot(doubled, doubled) <= i32(sides.x * sides.x));
  let in_grid = all((grid.period != vec3i()) | ((place.cell >= vec3i()) & (place.cell < obstacles.cells)));
  return Site(position, place, in_disc && in_grid && !has_left_domain(wrapped(place)) && distance_to_obstacles(wrapped(place)) >= 0.25 * fluid.spacing);
}
