// The nodes that hold the bulk of the liquid, and the B-splines that tie points to them.
// Also binds: lattice
#include "meshing/lattice.wgsl"

var<uniform> block: Block;

const NODE_MASS_UNITS = 65536.0; // In a particle
const OFFSET_UNITS = 256.0;      // In a cell
// Liquid that is this dense needs no second look.
const SURE_DENSITY = 0.75;

fn has_node(node: vec3i) -> bool {
  return is_within(node - block.first_node, block.nodes);
}

// One that the block lacks gets that of the nearest. The block is so wide that no tile of it depends on those.
fn node_index(node: vec3i) -> u32 {
  return index_within(clamp(node - block.first_node, vec3i(), block.nodes - 1), block.nodes);
}

fn node_count() -> u32 {
  return u32(block.nodes.x * block.nodes.y * block.nodes.z);
}

fn node_at(index: u32) -> vec3i {
  return block.first_node + place_within(index, block.nodes);
}

fn product(factors: vec3f) -> f32 {
  return factors.x * factors.y * factors.z;
}

// The mass and the field take a cubic B-spline. With a lower degree the nodes show as stripes on a slope.
fn spline(cells: vec3f) -> vec3f {
  let outer = max(2.0 - abs(cells), vec3f());
  let inner = max(1.0 - abs(cells), vec3f());
  return (outer * outer * outer - 4.0 * inner * inner * inner) / 6.0;
}

fn spline_slope(cells: vec3f) -> vec3f {
  let outer = max(2.0 - abs(cells), vec3f());
  let inner = max(1.0 - abs(cells), vec3f());
  return sign(cells) * (2.0 * inner * inner - 0.5 * outer * outer);
}

// Up to so many cells.
fn spline_integral(cells: vec3f) -> vec3f {
  let outer = max(2.0 - abs(cells), vec3f());
  let inner = max(1.0 - abs(cells), vec3f());
  let tail = (outer * outer * outer * outer - 4.0 * inner * inner * inner * inner) / 24.0;
  return select(tail, 1.0 - tail, cells > vec3f());
}

// The 64 nodes around a point.
struct Stencil {
  first: vec3i,
  offset: vec3f, // Cells, from there to the point
}

fn stencil_at(point: vec3i) -> Stencil {
  let first = point / lattice.cell - 1;
  return Stencil(first, vec3f(point - first * lattice.cell) / f32(lattice.cell));
}

fn step_of(tap: u32) -> vec3i {
  return vec3i((vec3u(tap) >> vec3u(0u, 2u, 4u)) & vec3u(3u));
}

fn weight_of(stencil: Stencil, tap: u32) -> f32 {
  return product(spline(stencil.offset - vec3f(step_of(tap))));
}

// Velocities and centroids are summed on a particle's nearest node alone, and read back with a quadratic B-spline.
fn nearest_node(point: vec3i) -> vec3i {
  return (point + lattice.cell / 2) / lattice.cell;
}

fn neighbour_of(node: vec3i, tap: u32) -> vec3i {
  return node + place_within(tap, vec3i(3)) - 1;
}

fn cells_from(node: vec3i, point: vec3i) -> vec3f {
  return vec3f(point - node * lattice.cell) / f32(lattice.cell);
}

fn quadratic_weight(cells: vec3f) -> f32 {
  let outer = max(1.5 - abs(cells), vec3f());
  return product(select(0.5 * outer * outer, 0.75 - cells * cells, abs(cells) < vec3f(0.5)));
}

// What the kernel finds at a node.
struct Node {
  fraction: f32, // Of the open space, that is liquid
  open: f32,     // The share that is neither solid, nor hidden from the liquid by a solid
  density: f32,  // Over that of liquid at rest
  calm: f32,     // From 0 to 1: how level the liquid is, and once sharpened also that it is deep and close below
}

// A node that lies deep in a solid sees few particles, and says little.
fn confidence_at(open: vec4f) -> vec4f {
  return min(open / 0.3, vec4f(1.0));
}

fn confidence_in(node: Node) -> f32 {
  return confidence_at(vec4f(node.open)).x;
}
