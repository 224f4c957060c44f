// Draws the solids' triangles into an opaque plane, each as a quad whose last two corners are one.
// Also binds: projection, stage
#include "gpu/table.wgsl"
#include "render/planes.wgsl"

var<table> faces; // Three rows of `placed`, and the material
var<table> placed;

struct Corner {
  @builtin(position) clip: vec4f,
  @location(0) normal: vec3f,
  @location(1) depth: f32,
  @location(2) @interpolate(flat) material: u32,
}

@vertex
fn vertex(@builtin(vertex_index) corner: u32, @builtin(instance_index) index: u32) -> Corner {
  let face = load_words(faces, index);
  let a = load_floats(placed, face.x).xyz;
  let across = cross((load_floats(placed, face.y).xyz - a) / stage.span, (load_floats(placed, face.z).xyz - a) / stage.span);
  let flat_normal = across / max(length(across), 1e-18);
  let has_perspective = projection.has_perspective != 0u;
  let faces_projection = dot(flat_normal, select(projection.forward, a - projection.eye, has_perspective)) < 0.0;
  if (faces_projection && (face.w & VESSEL) != 0u) {
    return Corner(vec4f(0.0, 0.0, 0.0, 1.0), vec3f(), 0.0, 0u); // A vessel's near side would hide what it holds.
  }
  let own = load_words(placed, face[min(corner, 2u)]);
  let material = face.w & (VESSEL - 1u);
  let bends = material >> 8u == CLOTH || material >> 8u == SOFT_BODY;
  let is_crease = !bends && dot(unpack_normal(own.w), flat_normal) < 0.85;
  let normal = select(unpack_normal(own.w), flat_normal, is_crease) * select(-1.0, 1.0, faces_projection);
  let local = seen_from(projection, bitcast<vec3f>(own.xyz) - projection.eye);
  let aside = local.xy * vec2f(2.0, -2.0) * projection.focal / projection.size;
  let clip = select(vec4f(aside, 1.0 - local.z / projection.far, 1.0), vec4f(aside, projection.near, local.z), has_perspective);
  return Corner(clip, select(normal, -projection.forward, stage.is_flat != 0u), local.z, material);
}

@fragment
fn fragment(corner: Corner) -> @location(0) vec2u {
  return pack_opaque(Opaque(corner.depth, corner.normal, corner.material)).xy;
}
