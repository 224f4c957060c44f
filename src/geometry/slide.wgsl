// Moves a point among the obstacles without ever crossing one, however thin it is.
// A convex solid lies wholly behind the plane through its nearest point, so it is enough to stay in
// front of that plane.
#include "geometry/obstacles.wgsl"

struct Slide {
  shift: vec3f, // In cell widths
  velocity: vec3f,
}

// `skin` is the distance kept from every surface, in cell widths.
fn slide(place: Place, wanted: Slide, skin: f32) -> Slide {
  var result = wanted;
  let farthest = length(wanted.shift) + 2.0 * skin;
  // Clearing one plane may run into another: three rounds settle a corner, and the fourth only confirms.
  for (var attempt = 0; attempt < 4; attempt++) {
    var deepest = 0.0;
    for (var index = first_obstacle(place); index < obstacles.count; index++) {
      let gaps = gaps_to_obstacle(index, place);
      if (!may_be_within(index, gaps, farthest)) {
        continue;
      }
      let surface = nearest_surface(gaps, obstacles.solids[index].radius);
      let depth = skin - surface.distance - dot(result.shift, surface.normal);
      if (depth > 0.0) {
        result.shift += depth * surface.normal;
        result.velocity -= min(dot(result.velocity, surface.normal), 0.0) * surface.normal;
        deepest = max(deepest, depth);
      }
    }
    if (deepest < 0.1 * skin) {
      return result;
    }
  }
  return Slide(vec3f(), result.velocity); // Wedged.
}
