// The smooth field of the liquid's bulk, whose surface is where half of the open space is liquid. Dividing by the open
// space carries the surface level up to a wall; it is the normalised convolution of Knutsson and Westin (1993).
// Also binds: block, lattice
#include "meshing/nodes.wgsl"

var<storage> nodes: array<Node>;

// In cells: that of the spline to the nodes, and of the spline back.
const DEVIATION = sqrt(2.0 / 3.0);

struct Bulk {
  fraction: f32,
  density: f32,
  depth: f32, // About 1 at the face of deep liquid, and less for a sheet, a jet or a blob that is thinner than the kernel
}

// A stencil's weights are products of these, which have a column for each axis.
struct Factors {
  values: mat3x4f,
  slopes: mat3x4f,
}

fn factors_of(stencil: Stencil) -> Factors {
  let at = stencil.offset;
  return Factors(transpose(mat4x3f(spline(at), spline(at - 1.0), spline(at - 2.0), spline(at - 3.0))),
                 transpose(mat4x3f(spline_slope(at), spline_slope(at - 1.0), spline_slope(at - 2.0), spline_slope(at - 3.0))));
}

// A stencil has 16 rows along x. The columns are the members of their four nodes.
fn row_of(stencil: Stencil, row: u32) -> mat4x4f {
  let first = stencil.first + step_of(4u * row);
  let a = nodes[node_index(first)];
  let b = nodes[node_index(first + vec3i(1, 0, 0))];
  let c = nodes[node_index(first + vec3i(2, 0, 0))];
  let d = nodes[node_index(first + vec3i(3, 0, 0))];
  return mat4x4f(vec4f(a.fraction, b.fraction, c.fraction, d.fraction), vec4f(a.open, b.open, c.open, d.open),
                 vec4f(a.density, b.density, c.density, d.density), vec4f(a.calm, b.calm, c.calm, d.calm));
}

// A row's share of a gradient and a value.
fn weighed(factors: Factors, row: u32, values: vec4f) -> vec4f {
  let y = vec2f(factors.values[1][row % 4u], factors.slopes[1][row % 4u]);
  let z = vec2f(factors.values[2][row / 4u], factors.slopes[2][row / 4u]);
  return vec2f(dot(factors.values[0], values), dot(factors.slopes[0], values)).yxxx * y.xyxx * z.xxyx;
}

fn bulk_at(point: vec3i) -> Bulk {
  let stencil = stencil_at(point);
  let factors = factors_of(stencil);
  var mass = vec4f();
  var open = vec4f();
  var sums = vec3f();
#for row STENCIL_ROWS
  let members = row_of(stencil, row);
  let confidence = confidence_at(members[1]);
  mass += weighed(factors, row, members[2]);
  open += weighed(factors, row, members[1]);
  sums += vec3f(weighed(factors, row, confidence * members[0]).w, weighed(factors, row, confidence).w, weighed(factors, row, members[3]).w);
#end
  let space = max(open.w, 1e-3);
  let blurred = mass.w / space;
  // Beside a solid the kernel is cut short, and finds less of the slope.
  let slope = DEVIATION * length(mass.xyz - blurred * open.xyz) / (space * max(space, 0.5));
  // On a calm surface a few particles float higher than the slope reaches.
  return Bulk(sums.x / max(sums.y, 1e-3), mass.w, max(blurred + 1.25 * slope, sums.z));
}

// The density, and by how much it is higher a deviation further into the liquid, to first order.
fn density_near(point: vec3i) -> vec2f {
  let stencil = stencil_at(point);
  let factors = factors_of(stencil);
  var density = vec4f();
#for row STENCIL_ROWS
  density += weighed(factors, row, row_of(stencil, row)[2]);
#end
  return vec2f(density.w, DEVIATION * length(density.xyz));
}
