// Finds the space near the liquid that is solid, or that a solid hides from it. Were the dry side of a thin wall taken
// for air, the surface would curl away from that wall.
// Also binds: block, body_grid, frame, lattice, poses, shapes, surface_boxes, surface_faces, surface_points,
//   surface_velocities
#include "meshing/nodes.wgsl"
#include "meshing/octants.wgsl"
#include "meshing/solids.wgsl"

var<storage> masses: array<u32>;
var<storage> momenta: array<vec4i>;
var<storage> offsets: array<vec4i>;
var<storage, read_write> covers: array<vec2u>;

// The sum of the ways from a point to the particles whose nearest node this is, in cells, and their count.
fn ways_to(node: vec3i, point: vec3i) -> vec4f {
  let count = f32(momenta[node_index(node)].w);
  return vec4f(vec3f(offsets[node_index(node)].xyz) / OFFSET_UNITS - count * cells_from(node, point), count);
}

fn ways_around(node: vec3i) -> vec4f {
  var sum = vec4f();
  for (var tap = 0u; tap < 125u; tap++) {
    sum += ways_to(node + place_within(tap, vec3i(5)) - 2, node * lattice.cell);
  }
  return sum;
}

// Cells, to the centroid of the particles close to a point, or where there are none to that of the `farther` ones.
fn way_to_liquid(point: vec3i, farther: vec3f) -> vec3f {
  var sum = 1e-3 * vec4f(farther, 1.0);
  for (var tap = 0u; tap < 27u; tap++) {
    let node = neighbour_of(nearest_node(point), tap);
    sum += quadratic_weight(cells_from(node, point)) * ways_to(node, point);
  }
  return sum.xyz / sum.w;
}

// A quick test, which most nodes fail. These eight nodes feel every particle that ways_around finds.
fn is_near_liquid_and_solid(node: vec3i, metres: f32) -> bool {
  var mass = 0u;
  for (var octant = 0u; octant < 8u; octant++) {
    mass |= masses[node_index(node + vec3i(4.0 * middle_of_octant(octant)))];
  }
  if (mass == 0u) {
    return false;
  }
  return query_solids(among_solids(node * lattice.cell), metres, ANY_SOLID).contact.shape != NO_SHAPE;
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let index = first_item(group) + lane;
  if (index >= node_count()) {
    return;
  }
  let node = node_at(index);
  let cell = f32(lattice.cell) * lattice.metres;
  // If one octant is this far from every solid, hardly any has one on its way to the liquid.
  let far = 4.0 * cell;
  if (!is_near_liquid_and_solid(node, far + 0.5 * cell)) {
    covers[index] = UNKNOWN_COVER;
    return;
  }
  let around = ways_around(node);
  var bytes = select(UNKNOWN_COVER, vec2u(), around.w > 0.0);
  var goes_on = around.w > 0.0;
  for (var octant = 0u; goes_on && octant < 8u; octant++) {
    let point = node * lattice.cell + vec3i(middle_of_octant(octant) * f32(lattice.cell));
    let nearest = query_solids(among_solids(point), far, ANY_SOLID).contact;
    goes_on = nearest.shape != NO_SHAPE;
    var depth = -nearest.distance;
    let way = cell * way_to_liquid(point, around.xyz / around.w - middle_of_octant(octant));
    if (nearest.distance > 0.0 && nearest.distance < length(way)) {
      // With liquid on both sides the centroid is about here, on either side by chance.
      let beyond = (1.0 - first_crossing(among_solids(point), way, ANY_SOLID).share) * length(way);
      if (beyond > 0.25 * lattice.spacing * lattice.metres) {
        depth = select(nearest.distance, cell, has_role(nearest.shape, FILLED));
      }
    }
    let in_domain = saturate(0.5 + 2.0 * vec3f(min(point - lattice.low, lattice.high - point)) / f32(lattice.cell));
    bytes = with_cover(bytes, octant, saturate(0.5 + 2.0 * depth / cell) * product(in_domain));
  }
  covers[index] = bytes;
}
