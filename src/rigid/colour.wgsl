// Sorts the manifolds into batches, in each of which no two share a body. A manifold keeps its colour while it lasts. New ones
// bid for theirs in a few rounds (Jones & Plassmann 1993), with bids that follow from their bodies alone. What is left, and
// what finds no colour free, goes to a shared batch. The manifolds of islands that sleep go to one that is not solved.
//
// A dispatch takes one pass, or else one workgroup takes them all.
// Also binds: bounds, frame, joints, load_window, loads, settings, shapes
#include "collision/loads.wgsl"
#include "collision/shape_table.wgsl"
#include "rigid/bounds.wgsl"
#include "rigid/islands.wgsl"
#include "rigid/joint_table.wgsl"
#include "rigid/manifold.wgsl"
#include "rigid/step.wgsl"

struct Node {
  colours: atomic<u32>, // A bit for each that it has
  bid: atomic<u32>,
  sharers: atomic<u32>, // Its constraints in the shared batch
  parent: atomic<u32>,
  rest: atomic<u32>,    // The bits of a time, which at a root is the least of its island
}

var<uniform> passes: vec4u; // From x up to y
var<storage, read_write> time_step: TimeStep;
var<storage, read_write> status: RigidStatus;
var<storage, read_write> graph: array<Node>;
var<storage, read_write> places: array<vec2u>; // Of each manifold: its colour, and later its batch and its place in that
var<storage, read_write> directory: array<u32>;
var<storage, read_write> forces: array<array<vec4f, FORCE_ROWS>>;
var<storage, read_write> joint_states: array<array<vec4f, JOINT_STATE_ROWS>>;
var<table> found;
var<table, write> kept;
var<table, write> standings; // Of each body: whether it sleeps, and its sharers

const RESET = 0u;
const LINK = 1u;
const POOL_RESTS = 2u;
const FIRST_BID = 3u;
const COUNT = FIRST_BID + 2u * BID_ROUNDS;
const PLACE = COUNT + 1u;

fn has_overflowed() -> bool {
  return atomicLoad(&status.pairs) + atomicLoad(&status.mesh_pairs) > settings.pair_capacity || atomicLoad(&status.found) > settings.capacity;
}

fn reset(item: u32) {
  if (item <= settings.directory_mask) {
    directory[item] = 0u;
  }
  if (item <= ASLEEP_BATCH) {
    atomicStore(&status.counts[item], 0u);
  }
  if (item < frame.walls_end) {
    atomicStore(&graph[item].colours, 0u);
    atomicStore(&graph[item].bid, 0u);
    atomicStore(&graph[item].sharers, 0u);
    atomicStore(&graph[item].parent, item);
    atomicStore(&graph[item].rest, bitcast<u32>(bounds_of(item).rest));
  }
}

fn link(a: u32, b: u32, colour: u32, is_driven: bool) {
  atomicOr(&graph[a].colours, 1u << colour);
  if (is_body(b)) {
    atomicOr(&graph[b].colours, 1u << colour);
    if (settings.sleep_time > 0.0) {
      unite(a, b);
    }
  }
  if (is_driven) {
    atomicStore(&graph[a].rest, 0u);
  }
}

fn is_carried(manifold: u32, b: u32) -> bool {
  let other = bounds_of(b);
  let moves = any(other.velocity != vec3f()) || any(other.spin != vec3f()) || shape_at(b).kind == DEFORMING;
  return !is_body(b) && (moves || any(load_floats(found, MANIFOLD_ROWS * manifold + 2u).xyz != vec3f()));
}

fn free_colours(header: Header) -> u32 {
  return ~(atomicLoad(&graph[header.a].colours) | atomicLoad(&graph[header.b].colours)) & ((1u << SHARED) - 1u);
}

// No two manifolds of one body have the same, since each step of the mixing can be undone.
fn bid_of(header: Header, round: u32) -> u32 {
  var bits = ((((header.a ^ header.b) << 3u) | header.number) * 0x9E3779u + round * 0x5BD1E9u) & 0xFFFFFFu;
  bits = ((bits ^ (bits >> 12u)) * 0x2C1B3Du) & 0xFFFFFFu;
  return ((round + 1u) << 24u) | (bits ^ (bits >> 11u));
}

fn compete(manifold: u32, round: u32, awards: bool) {
  if (places[manifold].x != SHARED) {
    return;
  }
  let header = header_in(found, manifold);
  let bid = bid_of(header, round);
  let both = select(header.a, header.b, is_body(header.b));
  if (!awards && free_colours(header) != 0u) {
    atomicMax(&graph[header.a].bid, bid);
    atomicMax(&graph[both].bid, bid);
  } else if (awards && atomicLoad(&graph[header.a].bid) == bid && atomicLoad(&graph[both].bid) == bid) {
    let colour = firstTrailingBit(free_colours(header));
    places[manifold].x = colour;
    atomicOr(&graph[header.a].colours, 1u << colour);
    atomicOr(&graph[both].colours, 1u << colour);
  }
}

fn is_asleep(body: u32) -> bool {
  if (settings.sleep_time == 0.0) {
    return false;
  }
  return bitcast<f32>(atomicLoad(&graph[root_of(body)].rest)) >= settings.sleep_time;
}

fn share(a: u32, b: u32) {
  atomicAdd(&graph[a].sharers, 1u);
  if (is_body(b)) {
    atomicAdd(&graph[b].sharers, 1u);
  }
}

// The step begins with the last one's forces, which are summed for each kg of the body.
fn add_start(shape: u32, force: vec3f, torque: vec3f) {
  if (is_body(shape)) {
    add_load(2u * shape, vec4f(shape_at(shape).inverse_mass * force, 0.0));
    add_load(2u * shape + 1u, vec4f(shape_at(shape).inverse_mass * torque, 0.0));
  }
}

fn first_of_batch(batch: u32) -> u32 {
  var first = 0u;
  for (var earlier = 0u; earlier < batch; earlier++) {
    first += atomicLoad(&status.counts[earlier]);
  }
  return first;
}

fn place(manifold: u32) {
  let batch = places[manifold].x >> 8u;
  let slot = first_of_batch(batch) + places[manifold].y;
  var header = header_in(found, manifold);
  header.colour = places[manifold].x & 255u;
  store_words(kept, MANIFOLD_ROWS * slot, pack_header(header));
  for (var row = 1u; row < MANIFOLD_ROWS; row++) {
    store_words(kept, MANIFOLD_ROWS * slot + row, load_words(found, MANIFOLD_ROWS * manifold + row));
  }
  var force = vec3f();
  var torque = vec3f();
  for (var point = 0u; point < FORCE_ROWS; point++) {
    let own = load_floats(found, MANIFOLD_ROWS * manifold + FORCE_ROW + point);
    forces[slot][point] = own;
    force += own.xyz * f32(point < POINTS);
    torque += select(own.xyz, cross(load_floats(found, MANIFOLD_ROWS * manifold + POINT_ROW + 2u * point).xyz, own.xyz), point < POINTS);
  }
  if (batch != ASLEEP_BATCH) {
    add_start(header.a, force, torque);
    add_start(header.b, -force, cross(load_floats(found, MANIFOLD_ROWS * manifold + 1u).xyz, force) - torque);
  }
}

fn work_on_manifold(stage: u32, manifold: u32) {
  if (stage == LINK) {
    let header = header_in(found, manifold);
    places[manifold].x = header.colour;
    link(header.a, header.b, header.colour, is_carried(manifold, header.b));
  } else if (stage == COUNT) {
    let header = header_in(found, manifold);
    let colour = places[manifold].x;
    let batch = select(colour, ASLEEP_BATCH, is_asleep(header.a));
    places[manifold] = vec2u(colour | (batch << 8u), atomicAdd(&status.counts[batch], 1u));
    if (batch == SHARED) {
      share(header.a, header.b);
    }
  } else if (stage == PLACE) {
    place(manifold);
  } else if (stage >= FIRST_BID) {
    compete(manifold, (stage - FIRST_BID) / 2u, (stage - FIRST_BID) % 2u == 1u);
  }
}

fn work_on_joint(stage: u32, index: u32) {
  let joint = joint_at(index);
  let ends = select(vec2u(joint.b, joint.a), vec2u(joint.a, joint.b), is_body(joint.a));
  if (stage == LINK && is_body(ends.x)) {
    link(ends.x, ends.y, joint.batch, joint.speed != 0.0 || index >= settings.joints);
  } else if (stage == COUNT && joint.batch == SHARED && is_body(ends.x)) {
    share(ends.x, ends.y);
  } else if (stage == PLACE) {
    joint_states[2u * index + 1u] = joint_states[2u * index];
    add_start(joint.a, joint_states[2u * index][FORCE].xyz, joint_states[2u * index][TORQUE_ON_A].xyz);
    add_start(joint.b, joint_states[2u * index][FORCE_ON_B].xyz, joint_states[2u * index][TORQUE_ON_B].xyz);
  }
}

fn work_on_body(stage: u32, body: u32) {
  if (stage == POOL_RESTS) {
    atomicMin(&graph[root_of(body)].rest, atomicLoad(&graph[body].rest));
  } else if (stage == PLACE) {
    store_words(standings, body, vec4u(u32(is_asleep(body)), atomicLoad(&graph[body].sharers), 0u, 0u));
  }
}

fn tell_solver() {
  status.kept = atomicLoad(&status.found);
  status.substeps = clamp(u32(ceil(time_step.dt / settings.substep - 0.01)), 1u, settings.most_substeps);
  for (var batch = 0u; batch <= ASLEEP_BATCH; batch++) {
    status.starts[batch] = first_of_batch(batch);
  }
}

fn take_pass(stage: u32, first: u32, stride: u32) {
  let manifolds = atomicLoad(&status.found);
  if (stage == RESET) {
    for (var item = first; item < max(settings.directory_mask + 1u, frame.walls_end); item += stride) {
      reset(item);
    }
    return;
  }
  for (var manifold = first; manifold < manifolds; manifold += stride) {
    work_on_manifold(stage, manifold);
  }
  if (stage < FIRST_BID || stage >= COUNT) {
    for (var joint = first; joint < settings.joints + settings.ropes; joint += stride) {
      work_on_joint(stage, joint);
    }
    for (var body = frame.first_body + first; body < frame.bodies_end; body += stride) {
      work_on_body(stage, body);
    }
  }
  if (stage == PLACE && first == 0u) {
    tell_solver();
  }
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let first = first_item(group) + lane;
  let is_live = time_step.dt != 0.0 && !has_overflowed();
  // The host then makes room, and takes the step again.
  if (first == 0u && time_step.dt != 0.0 && !is_live) {
    time_step.dt = 0.0;
    atomicAdd(&status.skipped, 1u);
  }
  for (var stage = passes.x; stage < passes.y; stage++) {
    if (is_live) {
      take_pass(stage, first, items_in_dispatch(group));
    }
    storageBarrier(); // Each pass reads what the last has written.
  }
}
