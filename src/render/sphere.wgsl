// Draws each particle as a quad that faces the camera and is shaded as a sphere.
#include "render/view.wgsl"

struct Corner {
  @builtin(position) clip: vec4f,
  @location(0) across: vec2f,                 // In radii
  @location(1) @interpolate(flat) colour: vec3f,
  @location(2) @interpolate(flat) distance: f32,
}

// From one colour at rest, through another, to white.
fn speed_colour(velocity: vec3f, at_rest: vec3f, moving: vec3f) -> vec3f {
  let share = length(velocity) / view.top_speed;
  return mix(mix(at_rest, moving, saturate(share / 0.55)), vec3f(0.95, 0.98, 1.0), smoothstep(0.5, 1.1, share));
}

fn sphere_corner(corner: u32, point: vec3f, colour: vec3f, alive: bool) -> Corner {
  let from_eye = point - view.eye;
  let distance = dot(from_eye, view.forward);
  // A sphere smaller than a pixel would slip between the samples.
  let radius = select(0.0, max(view.radius, 0.6 * view.pixel * distance), alive);
  let scales = vec2f(length(view.right), length(view.up));
  let centre = vec2f(dot(from_eye, view.right), dot(from_eye, view.up)) / scales;
  let across = quad_corner(corner);
  return Corner(vec4f((centre + radius * across) / scales, view.near, distance), across, colour, distance);
}

@fragment
fn fragment(corner: Corner) -> Fragment {
  let bulge_squared = 1.0 - dot(corner.across, corner.across);
  if (bulge_squared < 0.0) {
    discard;
  }
  let bulge = sqrt(bulge_squared);
  let normal = normalize(view.right) * corner.across.x + normalize(view.up) * corner.across.y - view.forward * bulge;
  let glint = 0.25 * pow(saturate(dot(normal, normalize(TOWARDS_LIGHT - view.forward))), 40.0);
  return Fragment(vec4f(lit(corner.colour, normal, 1.0) + glint, 1.0), view.near / (corner.distance - view.radius * bulge));
}
