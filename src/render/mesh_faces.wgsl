// Draws the solids' triangles into an opaque plane, each as a quad whose last two corners are one.
// Also binds: projection, stage
#include "geometry/quaternion.wgsl"
#include "gpu/table.wgsl"
#include "render/planes.wgsl"

var<uniform> counts: vec4u; // Of vertices, instances and runs
var<table> runs;  // Of the instances of one mesh: the first quad, the first instance, the first face and the count of faces
var<table> faces; // Three rows of `placed`, and its bit among the tears of the first
var<table> placed;
var<table> placements;

fn run_of(quad: u32) -> vec4u {
  var first = 0u;
  for (var count = counts.z; count > 1u; count -= count / 2u) {
    first += select(0u, count / 2u, load_words(runs, first + count / 2u).x <= quad);
  }
  return load_words(runs, first);
}

// The point and its normal.
fn vertex_of(instance: u32, row: u32) -> mat2x3f {
  let own = load_words(placed, row);
  let turn = load_floats(placements, 3u * instance + 1u);
  let scale = load_floats(placements, 3u * instance + 2u);
  var point = load_floats(placements, 3u * instance).xyz + rotated(turn, scale.xyz * bitcast<vec3f>(own.xyz));
  let normal = rotated(turn, unpack_normal(own.w));
  if (stage.is_flat != 0u) {
    point.y = clamp(point.y, stage.low.y, stage.high.y);
    if (scale.w != 0.0) {
      // A section is a ribbon seen edge on, so it is tilted into view.
      let side = 0.25 * sign(point.y) * stage.high.y;
      point = vec3f(point.x, side, point.z) + side * vec3f(normal.x, 0.0, normal.z) / max(length(normal.xz), 1e-12);
    }
  }
  return mat2x3f(point, normal);
}

struct Corner {
  @builtin(position) clip: vec4f,
  @location(0) normal: vec3f,
  @location(1) depth: f32,
  @location(2) @interpolate(flat) material: u32,
}

@vertex
fn vertex(@builtin(vertex_index) corner: u32, @builtin(instance_index) index: u32) -> Corner {
  let run = run_of(index);
  let instance = run.y + (index - run.x) / run.w;
  let rows = load_words(faces, run.z + (index - run.x) % run.w);
  let is_torn = (load_words(placed, counts.x + rows.x).x & rows.w) != 0u;
  let face = vec4u(rows.xyz, load_words(placements, 3u * instance).w);
  let a = vertex_of(instance, face.x)[0];
  let across = cross((vertex_of(instance, face.y)[0] - a) / stage.span, (vertex_of(instance, face.z)[0] - a) / stage.span);
  let flat_normal = across / max(length(across), 1e-18);
  let has_perspective = projection.has_perspective != 0u;
  let faces_projection = dot(flat_normal, select(projection.forward, a - projection.eye, has_perspective)) < 0.0;
  if (is_torn || (faces_projection && (face.w & VESSEL) != 0u)) {
    return Corner(vec4f(0.0, 0.0, 0.0, 1.0), vec3f(), 0.0, 0u); // A vessel's near side would hide what it holds.
  }
  let own = vertex_of(instance, face[min(corner, 2u)]);
  let material = face.w & (VESSEL - 1u);
  let bends = material >> 8u == CLOTH || material >> 8u == SOFT_BODY;
  let is_crease = !bends && dot(own[1], flat_normal) < 0.85;
  let normal = select(own[1], flat_normal, is_crease) * select(-1.0, 1.0, faces_projection);
  let local = seen_from(projection, own[0] - projection.eye);
  let aside = local.xy * vec2f(2.0, -2.0) * projection.focal / projection.size;
  let clip = select(vec4f(aside, 1.0 - local.z / projection.far, 1.0), vec4f(aside, projection.near, local.z), has_perspective);
  return Corner(clip, select(normal, -projection.forward, stage.is_flat != 0u), local.z, material);
}

@fragment
fn fragment(corner: Corner) -> @location(0) vec2u {
  return pack_opaque(Opaque(corner.depth, corner.normal, corner.material)).xy;
}
