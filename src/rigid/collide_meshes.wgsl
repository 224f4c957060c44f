// The narrow phase for pairs with a mesh, with a workgroup for each. Its lanes share the faces. The points that they find
// are sorted by the main direction of their normal, and each direction keeps its deepest point and four on its rim.
// Also binds: body_grid, bounds, directory, features, forces, found, frame, kept, pairs, parts, poses, settings,
//   shapes, status, surface_boxes, surface_faces, surface_points, surface_velocities, time_step
#include "collision/query.wgsl"
#include "rigid/add_manifolds.wgsl"
#include "rigid/face_walk.wgsl"

const PLACES = 5u;
const SLOTS = 6u * PLACES;

var<workgroup> touches: array<Touch, SLOTS>;
var<workgroup> merits: array<atomic<u32>, SLOTS>; // Of the point in each slot, above the lane that found it
var<workgroup> busy_lanes: atomic<u32>;
var<workgroup> touches_back: atomic<u32>; // Whether a has met a face of b from behind
var<workgroup> agreed: u32;

alias Touches = bool;

fn touch_in(unused: ptr<function, Touches>, index: u32) -> Touch {
  return touches[index];
}

fn set_touch(unused: ptr<function, Touches>, index: u32, touch: Touch) {
  touches[index] = touch;
}

// Tells all lanes what the first has.
fn from_first_lane(lane: u32, value: u32) -> u32 {
  if (lane == 0u) {
    agreed = value;
  }
  return workgroupUniformLoad(&agreed);
}

struct Bid {
  slot: u32,
  merit: u32,
}

fn bid_for(point: vec4f, normal: vec3f, place: u32, scales: vec2f, lane: u32) -> Bid {
  let facing = abs(normal);
  let axis = select(select(2u, 1u, facing.y > facing.z), 0u, facing.x > max(facing.y, facing.z));
  let across = vec2f(point[(axis + 1u) % 3u], point[(axis + 2u) % 3u]);
  let toward = select(vec2f(0.8, 0.6), vec2f(-0.6, 0.8), (place & 1u) != 0u) * select(1.0, -1.0, (place & 2u) != 0u) * f32(place < 4u);
  let merit = dot(across, toward) / scales.x - 4.0 * point.w / scales.y;
  return Bid(PLACES * (2u * axis + u32(normal[axis] > 0.0)) + place, (u32(0x1p23f + 0x1p17f * clamp(merit, -63.0, 63.0)) << 8u) | lane);
}

// A mesh as the box round it, to find the other's faces that may meet it.
fn outline_of(shape: u32, origin: vec3i) -> Convex {
  let box = bounds_of(shape);
  return Convex(BOX_FORM, 0.5 * (box.low + box.high) - arm_from(shape, origin), axes_of_turn(vec4f(0.0, 0.0, 0.0, 1.0)), 0.5 * (box.high - box.low), 0.0, vec3u(), 0u);
}

fn surface_velocity(shape: u32, face: u32, origin: vec3i, point: vec3f, normal: vec3f) -> vec3f {
  var velocity = belt_velocity(shape, normal);
  if (shape_at(shape).kind == DEFORMING) {
    let weights = nearest_weights(corners_from(face, moved_by(origin, point)));
    velocity += blended(surface_velocities, Contact(shape, face, 0.0, normal, weights, true));
  }
  return velocity;
}

fn find_touches(pair: vec2u, lane: u32) {
  let origin = pose_at(pair.x).position;
  let approach = approach_of(pair);
  let is_mesh = vec2(part_at(pair.x).form == TRIANGLES_FORM, part_at(pair.y).form == TRIANGLES_FORM);
  // Two faces that have crossed cannot tell which way to part, so meshes keep a little apart.
  let skin = select(0.0, 0.5 * approach.slop, all(is_mesh));
  let scales = vec2f(shape_at(pair.x).radius, approach.reach + length(approach.travel));
  var a = convex_of(pair.x, origin, 3e38);
  var b = convex_of(pair.y, origin, range_of(pair, approach));
  var outer = FaceWalk();
  var inner = FaceWalk();
  if (is_mesh.y) {
    b = outline_of(pair.y, origin);
  }
  if (is_mesh.x) {
    outer = walk_near(pair.x, origin, b, -approach.travel, approach.reach, lane, WORKGROUP_SIZE);
  } else {
    inner = walk_near(pair.y, origin, a, approach.travel, approach.reach, lane, WORKGROUP_SIZE);
  }
  loop {
    var face = next_face(&inner);
    var has_work = face != NO_FACE;
    while (!has_work) {
      let own = next_face(&outer);
      if (own == NO_FACE) {
        break;
      }
      a = triangle_of(pair.x, own, origin, skin);
      if (is_mesh.y) {
        inner = walk_near(pair.y, origin, a, approach.travel, approach.reach, 0u, 1u);
        face = next_face(&inner);
      }
      has_work = !is_mesh.y || face != NO_FACE;
    }
    var area = Patch();
    if (has_work) {
      if (is_mesh.y) {
        b = triangle_of(pair.y, face, origin, skin);
      }
      area = patch_between(a, b, approach);
      atomicAdd(&busy_lanes, 1u);
      if (area.count > 0u && is_mesh.y && dot(area.normal, triangle_normal(b)) < 0.0) {
        atomicStore(&touches_back, 1u);
      }
    }
    for (var entry = 0u; entry < area.count * PLACES; entry++) {
      let bid = bid_for(area.points[entry / PLACES], area.normal, entry % PLACES, scales, lane);
      atomicMax(&merits[bid.slot], bid.merit);
    }
    workgroupBarrier(); // All bids of this round are in.
    for (var entry = 0u; entry < area.count * PLACES; entry++) {
      let point = area.points[entry / PLACES];
      let bid = bid_for(point, area.normal, entry % PLACES, scales, lane);
      if (atomicLoad(&merits[bid.slot]) == bid.merit) {
        touches[bid.slot] = Touch(point.xyz, point.w, area.normal, surface_velocity(pair.y, face, origin, point.xyz, area.normal), vec3f());
      }
    }
    var busy = 0u;
    if (lane == 0u) {
      busy = atomicExchange(&busy_lanes, 0u);
    }
    if (from_first_lane(lane, busy) == 0u) {
      break;
    }
  }
}

// Moves the points to the front, without those that repeat another, and returns how many there are.
fn gather_touches(least: f32) -> u32 {
  var count = 0u;
  for (var slot = 0u; slot < SLOTS; slot++) {
    let touch = touches[slot];
    var is_new = atomicExchange(&merits[slot], 0u) != 0u;
    for (var earlier = 0u; earlier < count && is_new; earlier++) {
      is_new = distance(touches[earlier].arm, touch.arm) > least || dot(touches[earlier].normal, touch.normal) < 0.95;
    }
    if (is_new) {
      touches[count] = touch;
      count++;
    }
  }
  return count;
}

// The faces of a filled mesh would hold a body whose centre is inside it there. It is led out by the shortest way instead.
fn lead_out(pair: vec2u, count: u32) -> u32 {
  let inner_radius = part_at(pair.x).inner_radius;
  let is_doubtful = atomicExchange(&touches_back, 0u) != 0u;
  if ((is_doubtful || count == 0u) && inner_radius > 0.0) {
    let origin = pose_at(pair.x).position;
    if (is_in_mesh(pair.y, origin)) {
      let way_out = from_inside(nearest_on_shape(pair.y, origin, 1e15));
      touches[0] = Touch(vec3f(), way_out.distance - inner_radius, direction_of(way_out.normal * frame.axes), vec3f(), vec3f());
      return 1u;
    }
  }
  return count;
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  if (lane < SLOTS) {
    atomicStore(&merits[lane], 0u);
  }
  if (lane == 0u) {
    atomicStore(&busy_lanes, 0u);
    atomicStore(&touches_back, 0u);
  }
  let count = from_first_lane(lane, pairs_to_test(atomicLoad(&status.mesh_pairs)));
  for (var index = group_index(group); index < count; index += group.count.x * group.count.y) {
    let pair = pairs[settings.pair_capacity - 1u - index];
    let is_awake = from_first_lane(lane, u32(!is_dormant(pair))) != 0u;
    if (is_awake) {
      find_touches(pair, lane);
    }
    if (lane == 0u && is_awake) {
      var unused = Touches();
      add_manifolds(pair, &unused, lead_out(pair, gather_touches(0.02 * size_of_pair(pair))), vec3f());
    } else if (lane == 0u) {
      keep_manifolds(pair);
    }
  }
}
