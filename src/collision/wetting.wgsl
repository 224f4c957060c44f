// What "rigid/seepage.wgsl" must know of the water round a body. Its row sums
//   x, y: the head of the water at the body's outer sides, weighted so that the lowest counts most, and those weights;
//   z, w: the pushes downwards, and the sizes of the pushes sideways.
#include "collision/frame.wgsl"
#include "collision/loads.wgsl"
#include "collision/shape_table.wgsl"

// `pressure` is for each unit of density, in m^2/s^2. `area` points into the solid, and is over a particle's volume.
fn note_wetting(shape: u32, arm: vec3f, area: vec3f, pressure: f32, gravity: vec3f) {
  if (!is_body(shape) || all(gravity == vec3f())) {
    return;
  }
  let down = normalize(gravity);
  let across = area - dot(area, down) * down;
  let outer_side = select(0.0, length(across), dot(across, arm) < 0.0 && length(across) > 0.1 * length(area));
  let weight = outer_side * exp(8.0 * min(dot(arm, down) / shape_at(shape).radius - 1.0, 0.0));
  add_load(2u * frame.first_wall + shape, vec4f(weight * (pressure - dot(gravity, arm)), weight, pressure * max(dot(area, down), 0.0), pressure * length(across)));
}
