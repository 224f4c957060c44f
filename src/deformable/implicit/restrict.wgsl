// Gathers on each node of a coarse level what the level below hands on, takes its own part, and hands on the rest.
// Also binds: counts, frame, materials, points, schedule, time_step, velocities
#include "deformable/implicit/blocks.wgsl"

var<uniform> level: Level;
var<table> children; // For each node: the first row of its list, the end, its stiffness, and the part that pins hold
var<table> finer_shares;
var<table, write> shares;
var<table, write> own_accelerations;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let node = first_item(group) + lane;
  if (time_step.dt == 0.0 || node >= level.nodes) {
    return;
  }
  let header = load_words(children, node);
  var force = vec3f();
  var mass = Symmetric();
  // Each row is asked for a turn early, since a small level spends its time waiting for memory.
  var next = load_words(children, header.x);
  for (var row = header.x; row < header.y; row++) {
    let list = next;
    next = load_words(children, min(row + 1u, header.y - 1u));
    let first = 3u * nodes_in(list);
    let weights = weights_in(list);
#for each ROW_WORDS
    force += weights[each] * load_floats(finer_shares, first[each]).xyz;
    mass.diagonal += weights[each] * load_floats(finer_shares, first[each] + 1u).xyz;
    mass.products += weights[each] * load_floats(finer_shares, first[each] + 2u).xyz;
#end
  }
  let block = COARSE_MARGIN * stable_square() * bitcast<f32>(select(header.z, header.w, level.is_top != 0u));
  // The mass may be nothing along a normal, and so is the force.
  let inverse = inverse_of(mass, block + 1e-5 * trace_of(mass) + 1e-25);
  let acceleration = times(inverse, force);
  store_floats(own_accelerations, node, vec4f(acceleration, 0.0));
  store_floats(shares, 3u * node, vec4f(block * acceleration, 0.0));
  let handed = in_series(mass, block, inverse);
  store_floats(shares, 3u * node + 1u, vec4f(handed.diagonal, f32(block > 0.0)));
  store_floats(shares, 3u * node + 2u, vec4f(handed.products, select(0.0, -1.0 / block, block > 0.0)));
}
