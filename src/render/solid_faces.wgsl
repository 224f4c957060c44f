// Draws a solid's triangles, each as a quad whose last two corners are one.
#include "gpu/table.wgsl"
#include "render/view.wgsl"

var<table> faces;    // Three vertices, and the colour as four bytes
var<table> vertices; // A point, and then a normal

struct Corner {
  @builtin(position) clip: vec4f,
  @location(0) normal: vec3f,
  @location(1) from_eye: vec3f,
  @location(2) @interpolate(flat) colour: vec3f,
}

@vertex
fn vertex(@builtin(vertex_index) corner: u32, @builtin(instance_index) face: u32) -> Corner {
  let rows = load_words(faces, face);
  let a = load_floats(vertices, 2u * rows.x).xyz;
  let across = cross(load_floats(vertices, 2u * rows.y).xyz - a, load_floats(vertices, 2u * rows.z).xyz - a);
  let flat_normal = across / max(length(across), 1e-20);
  let row = 2u * rows[min(corner, 2u)];
  let smooth_normal = load_floats(vertices, row + 1u).xyz;
  var point = load_floats(vertices, row).xyz;
  if (!THREE_DIMENSIONS) {
    // A section is a ribbon seen edge on, so it is tilted into view.
    let side = 0.5 * sign(point.y) * view.radius;
    point = vec3f(point.x, side, point.z) + side * vec3f(smooth_normal.x, 0.0, smooth_normal.z);
  }
  let from_eye = point - view.eye;
  let clip = vec4f(dot(from_eye, view.right) / dot(view.right, view.right), dot(from_eye, view.up) / dot(view.up, view.up),
                   view.near, dot(from_eye, view.forward));
  let is_crease = dot(smooth_normal, flat_normal) < 0.85;
  return Corner(clip, select(smooth_normal, flat_normal, is_crease), from_eye, unpack4x8unorm(rows.w).xyz);
}

@fragment
fn fragment(corner: Corner) -> Fragment {
  let normal = normalize(corner.normal) * select(1.0, -1.0, dot(corner.normal, corner.from_eye) > 0.0);
  return Fragment(vec4f(lit(corner.colour, normal, 1.0), 1.0), corner.clip.z);
}
