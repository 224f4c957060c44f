// Walls as ghost particles, the mirror images of the fluid's. Through a solid at distances d_i and d_j, particle j's ghost lies at
//   rho^2 = r^2 + 4 d_i d_j
// from particle i. That is exact for a plane. For any shape it is symmetric in i and j and continuous, and
// both passes use its true gradient; anything less lets pressure pump water round a solid for ever.
// In a corner each set of its solids makes one ghost. Lengths are in support radii.
// The including shader defines a `Visitor` and `fn visit_ghost(visitor: ptr<function, Visitor>, ghost: Ghost)`.
#include "fluid/sph/model.wgsl"
#include "geometry/screens.wgsl"

// How a point stands to the three nearest solids, one to a component or column.
struct Standing {
  distances: vec3f,
  normals: mat3x3f,
}

// The solids within a support radius of a point, nearest first. The caller loops over them, and each `wall` stands for
// the sets in which it comes first.
struct GhostWalls {
  count: u32,
  solids: vec3u,
  gaps: array<Gaps, 3>,
  radii: vec3f,
  standing: Standing,
}

// Of the point `r` before the one that the walls were found for.
fn standing_of(walls: GhostWalls, r: vec3f) -> Standing {
  var surfaces = array<Surface, 3>();
  surfaces[0] = nearest_surface(Gaps(walls.gaps[0].below + r, walls.gaps[0].above - r), walls.radii.x);
  if (walls.count > 1u) {
    surfaces[1] = nearest_surface(Gaps(walls.gaps[1].below + r, walls.gaps[1].above - r), walls.radii.y);
    surfaces[2] = nearest_surface(Gaps(walls.gaps[2].below + r, walls.gaps[2].above - r), walls.radii.z);
  }
  return Standing(vec3f(surfaces[0].distance, surfaces[1].distance, surfaces[2].distance),
                  mat3x3f(surfaces[0].normal, surfaces[1].normal, surfaces[2].normal));
}

fn find_ghost_walls(place: Place) -> GhostWalls {
  var distances = vec3f(1.0);
  var indices = vec3u();
  for (var index = first_obstacle(place); index < obstacles.count; index++) {
    let gaps = gaps_to_obstacle(index, place);
    if (may_be_within(index, gaps, 1.0)) {
      // An insertion into three sorted entries.
      let distance = nearest_surface(gaps, obstacles.solids[index].radius).distance;
      let nearer = vec3f(distance) < distances;
      let pushed_on = vec3(false, nearer.xy);
      distances = select(distances, select(vec3f(distance), distances.xxy, pushed_on), nearer);
      indices = select(indices, select(vec3u(index), indices.xxy, pushed_on), nearer);
    }
  }
  var walls = GhostWalls();
  walls.count = dot(vec3u(distances < vec3f(1.0)), vec3u(1u));
  if (walls.count == 0u) {
    return walls;
  }
  walls.solids = indices;
  walls.gaps = array(gaps_to_obstacle(indices.x, place), gaps_to_obstacle(indices.y, place), gaps_to_obstacle(indices.z, place));
  walls.radii = vec3f(obstacles.solids[indices.x].radius, obstacles.solids[indices.y].radius, obstacles.solids[indices.z].radius);
  walls.standing = standing_of(walls, vec3f());
  return walls;
}

// Solids are convex, so only the neighbours of this position have a ghost within the support radius.
fn own_ghost(walls: GhostWalls, wall: u32, position: vec3u) -> vec3u {
  let used = vec3f(vec3u(wall) == vec3u(0u, 1u, 2u));
  let shift = walls.standing.normals * (-2.0 * used * walls.standing.distances);
  return position + bitcast<vec3u>(vec3i(shift / grid.stretch * UNITS_PER_CELL));
}

// The velocity of each wall's surface.
fn sliding_of(walls: GhostWalls, at: Standing) -> mat3x3f {
  var velocities = array<vec3f, 3>();
  for (var index = 0; index < 3; index++) {
    let belt = obstacles.solids[walls.solids[index]].velocity;
    velocities[index] = belt - dot(belt, at.normals[index]) * at.normals[index];
  }
  return mat3x3f(velocities[0], velocities[1], velocities[2]);
}

struct Ghost {
  distance: f32,     // rho
  arm: vec3f,        // rho times its gradient at i; for a plane, the vector from the ghost to i
  parting: f32,      // rho times its rate of change, m/s
  velocity: vec3f,   // m/s
  compression: f32,  // What its greater depth adds to j's
  overhangs: bool,
  used: vec3f,       // 1 for each wall that makes it
  depths: vec3f,     // The parts of `arm` along their normals
}

// `r` runs from j to i. Positions are first taken back by `rewind` support radii per m/s of velocity.
fn visit_ghosts(visitor: ptr<function, Visitor>, walls: GhostWalls, wall: u32, r: vec3f, detour: Detour, velocity_i: vec3f,
                velocity_j: vec3f, rewind: f32) {
  let standing = walls.standing;
  let other = standing_of(walls, r);
  let leaving_i = velocity_i * standing.normals;
  let leaving_j = velocity_j * other.normals;
  let d_i = standing.distances - rewind * leaving_i;
  let d_j = other.distances - rewind * leaving_j;
  let apart = r - rewind * (velocity_i - velocity_j);
  let overhanging = vec3f(fluid.settled_gravity * standing.normals > vec3f(0.2 * length(fluid.settled_gravity)));

  for (var subset = 1u << wall; subset < (1u << walls.count); subset += 2u << wall) {
    let used = vec3f((vec3u(subset) >> vec3u(0u, 1u, 2u)) & vec3u(1u));
    let distance_squared = dot(apart, apart) + detour.squared + 4.0 * dot(used, d_i * d_j);
    if (distance_squared >= 1.0) {
      continue;
    }
    var ghost: Ghost;
    ghost.distance = sqrt(max(distance_squared, 0.0));
    ghost.used = used;
    ghost.depths = 2.0 * used * d_j;
    ghost.arm = apart + detour.arm + standing.normals * ghost.depths;
    ghost.parting = dot(apart, velocity_i - velocity_j) + detour.parting + 2.0 * dot(used, d_j * leaving_i + d_i * leaving_j);
    ghost.velocity = select(velocity_j - other.normals * (2.0 * used * leaving_j), select(velocity_j, -velocity_j, countOneBits(subset) % 2u == 1u),
                            fluid.no_slip != 0u);
#if SLIDING
    ghost.velocity += 2.0 * f32(fluid.no_slip * countOneBits(subset) % 2u) * (sliding_of(walls, other) * used);
#end
    ghost.compression = -2.0 * dot(used * d_j, hydrostatic_slope() * other.normals);
    ghost.overhangs = dot(used, overhanging) > 0.0;
    visit_ghost(visitor, ghost);
  }
}
