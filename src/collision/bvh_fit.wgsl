// Fits the boxes of one level of a BVH. A table cannot be read while it is written, so each level also goes to
// a scratch table, from which the level above is fitted.
#include "gpu/dispatch.wgsl"
#include "collision/slab.wgsl"
#include "collision/bvh.wgsl"

var<uniform> job: FitJob;
var<table> faces;
var<table> points;
var<table> level_below;
var<table, write> this_level;
var<table, write> boxes;

fn corners_of(face: u32) -> array<vec4i, 3> {
  let rows = load_words(faces, face);
  return array(load_ints(points, rows.x), load_ints(points, rows.y), load_ints(points, rows.z));
}

fn slab_below(place: u32) -> Slab {
  return slab_of(load_ints(level_below, 2u * place), load_ints(level_below, 2u * place + 1u));
}

// Faces may be wound either way.
fn joined_normals(sum: vec3f, more: vec3f) -> vec3f {
  return sum + select(more, -more, dot(sum, more) < 0.0);
}

// The two rows of a box.
struct Bounds {
  low: vec4i,
  high: vec4i,
}

fn fit_leaf(range: vec2u) -> Bounds {
  var low = vec4i(i32(FARTHEST_POINT));
  var high = -low;
  var normal = vec3f();
  for (var face = range.x; face < range.y; face++) {
    let c = corners_of(face);
    low = min(min(low, c[0]), min(c[1], c[2]));
    high = max(max(high, c[0]), max(c[1], c[2]));
    normal = joined_normals(normal, 0x1p-30f * cross(vec3f(c[1].xyz - c[0].xyz), vec3f(c[2].xyz - c[0].xyz)));
  }
#if SLABS
  low.w = packed_normal(normal);
  let slab = slab_of(low, high);
  var heights = vec2f(3e38, -3e38);
  for (var face = range.x; face < range.y; face++) {
    let c = corners_of(face);
    let rises = slab.normal * mat3x3f(vec3f(c[0].xyz - slab.centre), vec3f(c[1].xyz - slab.centre), vec3f(c[2].xyz - slab.centre));
    heights = vec2f(min(min(heights.x, rises.x), min(rises.y, rises.z)), max(max(heights.y, rises.x), max(rises.y, rises.z)));
  }
  high.w = packed_heights(slab, heights);
#end
  return Bounds(low, high);
}

// `range` is of places in the level below.
fn fit_branch(range: vec2u) -> Bounds {
  var low = vec4i(i32(FARTHEST_POINT));
  var high = -low;
  var normal = vec3f();
  for (var child = range.x; child < range.y; child++) {
    low = min(low, load_ints(level_below, 2u * child));
    high = max(high, load_ints(level_below, 2u * child + 1u));
    normal = joined_normals(normal, slab_below(child).normal);
  }
#if SLABS
  low.w = packed_normal(normal);
  let slab = slab_of(low, high);
  var heights = vec2f(3e38, -3e38);
  for (var child = range.x; child < range.y; child++) {
    let part = slab_below(child);
    let rise = dot(slab.normal, vec3f(part.centre - slab.centre));
    heights = vec2f(min(heights.x, rise - extent_along(part, -slab.normal)), max(heights.y, rise + extent_along(part, slab.normal)));
  }
  high.w = packed_heights(slab, heights);
#end
  return Bounds(low, high);
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let place = first_item(group) + lane;
  let node = job.level + place;
  if (place >= job.level || first_face_under(job.bvh, node) >= job.bvh.faces) {
    return;
  }
  var bounds: Bounds;
  if (is_leaf(job.bvh, node)) {
    bounds = fit_leaf(faces_of(job.bvh, node));
  } else {
    bounds = fit_branch(4u * place + vec2u(0u, siblings_from(job.bvh, 4u * node)));
  }
  store_ints(this_level, 2u * place, bounds.low);
  store_ints(this_level, 2u * place + 1u, bounds.high);
  store_ints(boxes, box_row(job.bvh, node), bounds.low);
  store_ints(boxes, box_row(job.bvh, node) + 1u, bounds.high);
}
