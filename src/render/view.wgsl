// The camera and the light. Colours are linear.
#include "geometry/grid.wgsl"

var<uniform> view: View;

const TOWARDS_LIGHT = vec3f(-0.36, -0.48, 0.8);

struct Fragment {
  @location(0) colour: vec4f,
  @builtin(frag_depth) depth: f32,
}

fn point_of(place: Place) -> vec3f {
  return vector_between(Place(), place);
}

// Each component is -1 or 1.
fn quad_corner(vertex: u32) -> vec2f {
  return vec2f(vec2u(vertex & 1u, vertex >> 1u)) * 2.0 - 1.0;
}

// A sun, and a sky that is brighter overhead.
fn lit(colour: vec3f, normal: vec3f, sunlight: f32) -> vec3f {
  return colour * (0.36 + 0.14 * normal.z + 0.6 * sunlight * saturate(dot(normal, TOWARDS_LIGHT)));
}
