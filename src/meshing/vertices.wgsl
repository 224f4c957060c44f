// Writes the vertices of a run of tiles, with a workgroup for each tile. Lengths are in voxels from a vertex's voxel.
// Also binds: block, body_grid, frame, lattice, poses, shapes, slots, surface_boxes, surface_faces, surface_points,
//   surface_velocities, voxels
#include "meshing/numbering.wgsl"
#include "meshing/voxels.wgsl"
#if HAS_SOLIDS
#include "meshing/solids.wgsl"
#end

var<uniform> run: TileRun;
var<storage> numbered: array<Tile>; // By slot
var<storage> rows: array<Row>;
var<storage> momenta: array<vec4i>;
var<storage, read_write> vertices: array<f32>; // A position from the tile's corner, a velocity and a normal

// Spacings by which the liquid reaches into a solid, so that the two surfaces never coincide.
const OVERLAP = 0.01;
// A vertex keeps this share of its distance from where another may be, so that no triangle is without area.
const APART = 0.02;

struct Vertex {
  position: vec3f,
  normal: vec3f,
}

struct Slopes {
  field: vec3f,
  unbarred: vec3f,
}

fn slopes_at(voxel: vec3i) -> Slopes {
  var slopes = Slopes();
  for (var axis = 0u; axis < 3u; axis++) {
    let before = read_voxel(voxel - unit_along(axis));
    let after = read_voxel(voxel + unit_along(axis));
    slopes.field += vec3f(unit_along(axis)) * (after.value - before.value);
    slopes.unbarred += vec3f(unit_along(axis)) * (f32(before.is_barred) - f32(after.is_barred));
  }
  return slopes;
}

fn point_at(voxel: vec3i, position: vec3f) -> vec3i {
  return point_of_voxel(voxel) + vec3i(round(position * f32(VOXEL)));
}

fn overlap() -> f32 {
  return OVERLAP * lattice.spacing / f32(VOXEL);
}

// Moves a vertex onto the sides of the domain that its edge crosses or runs beside.
fn against_sides(vertex: Vertex, voxel: vec3i, along: vec3i) -> Vertex {
  let point = point_of_voxel(voxel);
  let lies_along = along != vec3i();
  let is_low = select(point - VOXEL, point, lies_along) < lattice.low;
  let is_high = point + VOXEL > lattice.high;
  let side = select(vec3f(lattice.high - point) / f32(VOXEL) + overlap(), vec3f(lattice.low - point) / f32(VOXEL) - overlap(), is_low);
  let is_beside = is_low | is_high;
  let position = select(vertex.position, select(mix(side, vertex.position, APART * overlap()), side, lies_along), is_beside);
  return Vertex(position, select(vertex.normal, vec3f(along) * select(vec3f(1.0), vec3f(-1.0), is_low), any(is_beside & lies_along)));
}

#if HAS_SOLIDS
// Moves a vertex onto a solid that has barred its edge, or along the free surface to a solid beside it. `wet` is the edge's
// end in the liquid, and `inwards` points from the barred voxels to the others.
fn against_solids(vertex: Vertex, voxel: vec3i, wet: vec3f, dry: Voxel, inwards: vec3f) -> Vertex {
  let metres = f32(VOXEL) * lattice.metres;
  var contacts = Contacts();
  // The barred voxels may end a little before a solid, or a little beyond one that curves tightly.
  let reach = max(1.5 * metres, 0.75 * lattice.spacing * lattice.metres);
  find_contacts(&contacts, among_solids(point_at(voxel, vertex.position)), reach, ANY_SOLID, NO_SHAPE, 1u);
  if (contacts.count == 0u) {
    return vertex;
  }
  let normal = contacts.items[0].normal;
  let distance = contacts.items[0].distance / metres;
  let faces_liquid = dot(normal, inwards) > 0.0;
  let has_crossed = distance < dot(normal, vertex.position - wet);
  if (dry.is_barred && (dry.value > 0.0 || faces_liquid || has_crossed)) {
    let outwards = select(normal, -normal, faces_liquid);
    return Vertex(vertex.position - distance * normal + overlap() * outwards, outwards);
  }
  let tangent = normal - dot(normal, vertex.normal) * vertex.normal;
  let sine = length(tangent);
  if (distance < 0.0 || distance > sine || sine < 0.3) {
    return vertex;
  }
  return Vertex(vertex.position - tangent * (distance + overlap() * (1.0 - APART * distance)) / (sine * sine), vertex.normal);
}
#end

fn vertex_on(voxel: vec3i, axis: u32) -> Vertex {
  let along = unit_along(axis);
  let here = read_voxel(voxel);
  let there = read_voxel(voxel + along);
  var dry = here;
  var outwards = -vec3f(along);
  if (is_liquid(here)) {
    dry = there;
    outwards = vec3f(along);
  }
  let share = select(clamp(here.value / (here.value - there.value), APART, 1.0 - APART), 0.5, dry.value > 0.0);
  let start = slopes_at(voxel);
  let end = slopes_at(voxel + along);
  // Across a sheet one voxel thick the slopes cancel, and where the edge grazes the surface they may have the wrong sign.
  // The edge's own ends then tell the way out.
  var downhill = -mix(start.field, end.field, share);
  if (dot(downhill, outwards) < 1e-6) {
    downhill = select(downhill, outwards * max(2.0 * abs(here.value - there.value), 1e-6), along != vec3i());
  }
  downhill = select(downhill, outwards, dry.value > 0.0);
  var vertex = Vertex(share * vec3f(along), normalize(downhill));
#if HAS_SOLIDS
  if (is_in_domain(point_of_voxel(voxel)) && is_in_domain(point_of_voxel(voxel + along))) {
    vertex = against_solids(vertex, voxel, max(-outwards, vec3f()), dry, start.unbarred + end.unbarred - outwards);
  }
#end
  return against_sides(vertex, voxel, along);
}

fn velocity_at(point: vec3i) -> vec3f {
  var sum = vec4f();
  for (var tap = 0u; tap < 27u; tap++) {
    let node = neighbour_of(nearest_node(point), tap);
    sum += (quadratic_weight(cells_from(node, point)) + 1e-6) * vec4f(momenta[node_index(node)]);
  }
  return lattice.speed_unit * sum.xyz / max(sum.w, 1e-9);
}

// The inverse of vertex_of: the index of the voxel within its tile, and the axis. Past the last vertex, the axis is 4.
fn edge_of(slot: u32, number: u32) -> vec2u {
  var row = 0u;
  for (var stride = 32u; stride > 0u; stride /= 2u) {
    row += select(0u, stride, (rows[64u * slot + row + stride].earlier & 0xFFFFu) <= number);
  }
  var edges = rows[64u * slot + row].edges;
  for (var earlier = rows[64u * slot + row].earlier & 0xFFFFu; earlier < number && edges != 0u; earlier++) {
    edges &= edges - 1u;
  }
  let bit = countTrailingZeros(edges);
  return vec2u(8u * row + bit % 8u, bit / 8u);
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let slot = run.first_slot + group_index(group);
  if (slot >= run.end_slot) {
    return;
  }
  let tile = numbered[slot];
  for (var number = lane; tile.is_owned != 0u; number += WORKGROUP_SIZE) {
    let edge = edge_of(slot, number);
    if (edge.y > 2u) {
      return;
    }
    let voxel = voxel_at(tile_at(tile.index), edge.x);
    let vertex = vertex_on(voxel, edge.y);
    let position = vec3f(voxel & vec3i(7)) + 0.5 + vertex.position;
    let velocity = velocity_at(point_at(voxel, vertex.position));
    let first = 9u * (tile.first_vertex + number - run.first_vertex);
    for (var each = 0u; each < 3u; each++) {
      vertices[first + each] = position[each];
      vertices[first + 3u + each] = velocity[each];
      vertices[first + 6u + each] = vertex.normal[each];
    }
  }
}
