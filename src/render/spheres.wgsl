// Draws each particle as a quad that faces the camera and is shaded as a sphere.
#include "render/view.wgsl"
#include "space/chunk.wgsl"

var<storage, read> positions: array<vec4u>;
var<storage, read> payloads: array<vec4f>;

struct Corner {
  @builtin(position) clip: vec4f,
  @location(0) across: vec2f,                 // In radii
  @location(1) @interpolate(flat) colour: vec3f,
  @location(2) @interpolate(flat) distance: f32,
}

// From deep blue at rest, through cyan, to white.
fn speed_colour(share: f32) -> vec3f {
  let slow = mix(vec3f(0.005, 0.07, 0.42), vec3f(0.02, 0.48, 0.85), saturate(share / 0.55));
  return mix(slow, vec3f(0.95, 0.98, 1.0), smoothstep(0.5, 1.1, share));
}

@vertex
fn vertex(@builtin(vertex_index) corner: u32, @builtin(instance_index) slot: u32) -> Corner {
  let position = positions[slot];
  let from_eye = point_of(place_of(position.xyz)) - view.eye;
  let distance = dot(from_eye, view.forward);
  // A sphere smaller than a pixel would slip between the samples.
  let radius = select(max(view.radius, 0.6 * view.pixel * distance), 0.0, position.w == DEAD_ID);
  let scales = vec2f(length(view.right), length(view.up));
  let centre = vec2f(dot(from_eye, view.right), dot(from_eye, view.up)) / scales;
  let across = quad_corner(corner);
  let colour = speed_colour(length(payloads[slot].xyz) / view.top_speed);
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
