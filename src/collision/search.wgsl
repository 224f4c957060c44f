// A walk through a mesh's BVH that takes the nearest box first, and so soon rules out the rest. It looks at
// four boxes or faces at a time, since it spends most of its time waiting for memory.
#include "collision/shapes.wgsl"
#include "collision/slab.wgsl"
#include "collision/trail.wgsl"

var<table> surface_boxes;

struct Search {
  bvh: Bvh,
  local: vec3i,
  wall: vec4f, // Only what has dot(x, xyz) + w > 0 counts, with x in metres from `local`
  trail: Trail,
}

const RULED_OUT = 3e38;
const BRANCH_BITS = vec4u(1u, 2u, 4u, 8u);

// Here and below a gap is a lower bound on the squared distance, in m^2.
fn gap_to_node(search: Search, row: u32) -> f32 {
  let low = load_ints(surface_boxes, row);
  let high = load_ints(surface_boxes, row + 1u);
  let slab = slab_of(low, high);
  let arm = vec3f(search.local - slab.centre) * frame.axes;
  let gaps = vec3f(max(max(low.xyz - search.local, search.local - high.xyz), vec3i())) * frame.axes;
  let rises = (extent_along(slab, search.wall.xyz) - dot(arm, search.wall.xyz)) * frame.unit + search.wall.w > 0.0;
  return select(RULED_OUT, max(dot(gaps, gaps), squared_gap_to_slab(slab, arm)) * frame.unit * frame.unit, rises);
}

// Most searches end at the root, so it is tested alone. If it is a leaf, it is then found again as any other.
fn begin_search(bvh: Bvh, local: vec3i, wall: vec4f, within: f32) -> Search {
  var search = Search(bvh, local, wall, Trail());
  if (gap_to_node(search, box_row(bvh, ROOT)) < min(within * within, RULED_OUT)) {
    if (is_leaf(bvh, ROOT)) {
      search.trail = trail_to_root();
    } else {
      search.trail = descended(Trail(), bvh, ROOT, 15u);
    }
  }
  return search;
}

fn gap_to_face(search: Search, face: u32) -> f32 {
  let corners = corners_from(face, search.local);
  let low = min(corners[0], min(corners[1], corners[2]));
  let high = max(corners[0], max(corners[1], corners[2]));
  let gaps = max(max(low, -high), vec3f()) * frame.axes;
  return select(RULED_OUT, dot(gaps, gaps), any(search.wall.xyz * corners + search.wall.w > vec3f()));
}

fn gaps_to_faces(search: Search, faces: vec2u) -> vec4f {
  var gaps = vec4f();
#for branch BRANCHES
  gaps[branch] = select(RULED_OUT, gap_to_face(search, min(faces.x + branch, faces.y - 1u)), faces.x + branch < faces.y);
#end
  return gaps;
}

// A bit for each that is.
fn nearer_than(metres: f32, gaps: vec4f) -> u32 {
  return dot(vec4u(gaps < vec4f(min(metres * metres, RULED_OUT))), BRANCH_BITS);
}

fn nearest_among(bits: u32, gaps: vec4f) -> u32 {
  let left = select(vec4f(RULED_OUT), gaps, (vec4u(bits) & BRANCH_BITS) != vec4u());
  return firstTrailingBit(dot(vec4u(left == vec4f(min(min(left.x, left.y), min(left.z, left.w)))), BRANCH_BITS));
}

// The next that may hold a face within so many metres, or 0. With a loop of its own, lanes that walk apart meet
// again for the work on a leaf.
fn next_leaf(search: ptr<function, Search>, within: f32) -> u32 {
  var trail = search.trail;
  var leaf = 0u;
  while (leaf == 0u && has_untried(trail)) {
    trail = backtracked(trail);
    let first = first_child(trail);
    let row = box_row(search.bvh, first);
    var gaps = vec4f();
#for branch BRANCHES
    gaps[branch] = gap_to_node(*search, row + 2u * branch);
#end
    trail.untried.x &= ~15u | nearer_than(within, gaps);
    if (has_untried_child(trail)) {
      let child = first + nearest_among(trail.untried.x, gaps);
      trail.untried.x ^= 1u << (child - first);
      if (is_leaf(search.bvh, child)) {
        leaf = child;
      } else {
        trail = descended(trail, search.bvh, child, 15u);
      }
    }
  }
  search.trail = trail;
  return leaf;
}
