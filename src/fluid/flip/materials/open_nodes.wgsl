// Sets up the nodes for the stress solve. An edge that touches air has no stress, which is the condition at a free surface
// (Batty & Bridson 2008).
// Also binds: blends, carried_normal, clock, flip, fluid, grid, materials, plane_shapes, planes, shapes, shares,
//   soaking, tile_keys, tile_links, tile_totals, tiling, velocities
#include "fluid/flip/formats.wgsl"
#include "fluid/flip/materials/rheology.wgsl"
#include "fluid/flip/materials/strain.wgsl"
#include "fluid/flip/walls.wgsl"
#include "space/grid/each_cell.wgsl"
#if COLLIDERS
#include "collision/shape_table.wgsl"
#end
#if SOAKED
#include "fluid/flip/materials/soaking.wgsl"
#end

var<volume> cells: rg32uint;
var<volume> face_kinds: wide;
var<volume, write> stiffnesses: wide; // Each node's step, which is 0 if it has no stress, and its K over that step to the n
var<volume, write> strengths: wide;   // Its Y at no pressure, and its friction, which is negative on a wall along the grid

// Grains at rest hold a little more than flowing ones, as real ones start to slide a degree or two above where they stop (Pouliquen &
// Forterre 2002). Without that, a heap would stand right at its limit, and never quite stop. The first is a share of the
// friction. The second is a share of a cell's weight, which holds the steps that the grid makes of a slope.
const STATIC_FRICTION = 0.05;
const INTERLOCKING = 0.1;

// What lies round a node.
struct Surround {
  mobility: vec2f, // The sum over its faces, and the greatest
  is_known: bool,
  is_free: bool,   // Whether any of its faces can move
  cells: f32,      // Those that are liquid; the rest are sums over these
  logarithm: f32,  // Of K
  index: f32,
  strength: f32,
  friction: f32,
  density: f32,    // Of the grains
  weight: f32,     // The pressure at the node less that at the centre
  wall: vec3f,     // The distance of the nearest, its friction, and its normal's greatest component
}

// A solid may be as light as the liquid that it displaces; see "fluid/flip/materials/push_stress.wgsl".
fn add_face(around: ptr<function, Surround>, texel: vec3i, axis: u32, least: f32) {
  let faces = unpack_faces(load_face_kinds(texel));
  let mobility = max(faces.mobility[axis], least) / (aspect()[axis] * aspect()[axis]);
  around.mobility = vec2f(around.mobility.x + mobility, max(around.mobility.y, mobility));
  around.is_known &= faces.is_known[axis];
  around.is_free |= faces.mobility[axis] > 0.0 && !faces.is_held[axis];
}

// `offset` leads from the cell's centre to the node.
fn add_cell(around: ptr<function, Surround>, tile: Tile, local: vec3i, offset: vec3f) {
  let texel = texel_near(tile, local);
  if (unpack_cell(textureLoad(cells, texel, 0)).depth <= 0.0) {
    return;
  }
  let law = rheology_at(texel);
  around.cells += 1.0;
  around.logarithm += log(max(law.consistency, 1e-20));
  around.index += law.index;
  around.strength += law.strength;
  around.friction += law.friction;
  around.density += density_at(texel) * blend_at(texel).granular;
  around.weight += density_at(texel) * kick() * dot(fluid.settled_gravity, offset);
#if SOAKED
  around.weight -= pore_pressure_at(texel);
#end
  let gaps = wall_gaps(cell_in(tile, local));
  let to_sides = min(gaps.low + offset, gaps.high - offset);
  let to_side = min(to_sides.x, min(to_sides.y, to_sides.z));
  around.wall = select(around.wall, vec3f(to_side, materials.wall_friction, 1.0), to_side < around.wall.x);
#if COLLIDERS
  let plane = plane_at(texel);
  if (exists(plane) && height_over(plane, offset) < around.wall.x) {
    around.wall = vec3f(height_over(plane, offset), shape_at(plane.shape).friction, max(abs(plane.normal.x), max(abs(plane.normal.y), abs(plane.normal.z))));
  }
#end
}

// The step, K over it to the n, Y and the friction.
fn law_of(around: Surround, is_edge: bool, rest: f32) -> vec4f {
  if (around.cells == 0.0 || !around.is_known || !around.is_free) {
    return vec4f();
  }
  // The iteration is stable up to about 1.1 times this, where the mobility is even. One face may outweigh the others.
  let step = 0.6 * flip.stress_memory / max(around.mobility.x * select(1.0, 0.5 * f32(DIMENSIONS), is_edge), 2.5 * around.mobility.y);
  // The solid part of an edge does not strain, so the rest strains more. This is the tent function's integral.
  let gap = clamp(around.wall.x, -0.7, 1.0);
  let open = select(1.0, 0.5 + gap - 0.5 * gap * abs(gap), is_edge);
  let consistency = exp(min(around.logarithm / around.cells - around.index / around.cells * log(step * open), 60.0));
  let is_granular = around.friction > 0.0;
  let is_on_wall = around.wall.x < select(0.25, 0.55, is_edge);
  let friction = min(around.friction / around.cells * (1.0 + STATIC_FRICTION * rest), select(NO_LIMIT, around.wall.y, is_on_wall));
  // Grains slide on a wall by its friction alone.
  let grips = !is_on_wall || (grips_walls() && !is_granular);
  let strength = around.strength + f32(is_granular) * rest * INTERLOCKING * around.density * kick() * length(fluid.gravity);
  return vec4f(step, f32(grips) * consistency, (f32(grips) * strength + friction * around.weight) / around.cells,
               select(friction, -friction, is_edge && is_on_wall && around.wall.z > 0.9));
}

// From 1 where the particles have come to rest, to 0 where they flow.
fn rest_at(tile: Tile, local: vec3i) -> f32 {
  return exp(-size_of(strain_at(tile, local), vec4f(1.0)) / (0.05 * sqrt(length(fluid.gravity) * flip.cell) + 1e-20));
}

fn work_on(tile: Tile, local: vec3i) {
  let texel = texel_in(tile.slot, local);
  let least = 1.0 / density_at(texel);
  let nothing = Surround(vec2f(), true, false, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, vec3f(1.0, 0.0, 0.0));
  let rest = rest_at(tile, local);
  var laws = array<vec4f, 4>();
  for (var pair = 0u; pair < AXIS_PAIRS; pair++) {
    let b = (edge_of(pair) + 1u) % 3u;
    let c = (edge_of(pair) + 2u) % 3u;
    var around = nothing;
    for (var corner = 0u; corner < 4u; corner++) {
      let side = -i32(corner % 2u) * unit(b) - i32(corner / 2u) * unit(c);
      add_cell(&around, tile, local + side, to_face(b) + to_face(c) - vec3f(side) * aspect());
      add_face(&around, texel_near(tile, local - i32(corner % 2u) * unit(select(b, c, corner < 2u))), select(c, b, corner < 2u), least);
    }
    laws[edge_of(pair)] = law_of(around, true, rest);
  }
  var around = nothing;
  add_cell(&around, tile, local, vec3f());
  for (var side = 0u; side < 2u * DIMENSIONS; side++) {
    add_face(&around, texel_near(tile, local + i32(side % 2u) * unit(side / 2u * AXIS_STEP)), side / 2u * AXIS_STEP, least);
  }
  laws[3] = law_of(around, false, rest);
  let by_kind = transpose(mat4x4f(laws[0], laws[1], laws[2], laws[3]));
  store_stiffnesses(texel, pack_short(by_kind[0], by_kind[1]));
  store_strengths(texel, pack_short(by_kind[2], by_kind[3]));
}
