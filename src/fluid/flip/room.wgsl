// The volume that a cell has when it is full: the sum of its tent function over the sites of the seeding lattice that
// no wall or solid takes.
#include "fluid/flip/walls.wgsl"
#include "space/grid/tile.wgsl"

const SEEDING_GAP = 0.125; // No particle is seeded nearer to a solid

// A fixed solid leaves the sites that seeding has left, so still water reads as level. A moving one covers them by
// degrees.
fn share_at_height(height: f32, solid: Plane) -> f32 {
  return select(f32(height >= SEEDING_GAP), saturate(2.0 * height + 0.5), solid.shape >= flip.first_body || any(solid.velocity != vec3f()));
}

fn share_of_site(plane: Plane, offset: vec3f) -> f32 {
  return share_at_height(height_over(plane, offset), plane);
}

fn open_share(tile: Tile, local: vec3i, own: Plane, site: vec3f) -> f32 {
  let side = vec3i(round(site));
  let other = plane_at(texel_near(tile, local + side));
  if (!exists(other)) {
    return share_of_site(own, site * aspect());
  }
  let share = share_of_site(other, (site - vec3f(side)) * aspect());
#if SCREENS
  let is_across = !are_alike(own, other) && height_over(other, -vec3f(side) * aspect()) < min(own.distance, 0.0);
  return min(select(share, 1.0 - share, is_across), share_of_site(own, site * aspect()));
#else
  return share;
#end
}

// The normal and the distance of the plane of the cell on one side, from this cell's centre and facing it, if its surface
// stands out of this cell's plane as in a hollow corner. Otherwise they hide nothing.
fn plane_in_corner(tile: Tile, local: vec3i, own: Plane, side: vec3i) -> vec4f {
  let other = plane_at(texel_near(tile, local + side));
  let offset = vec3f(side) * aspect();
  let stands_out = exists(other) && dot(own.normal, other.normal) < 0.9 && height_over(own, offset - other.distance * other.normal) > 0.01;
  let facing = select(1.0, -1.0, height_over(other, PLANE_NUDGE - offset) < 0.0 && height_over(own, PLANE_NUDGE) > 0.0);
  return select(vec4f(0.0, 0.0, 0.0, 1e3), facing * vec4f(other.normal, height_over(other, -offset)), stands_out);
}

// The sites of a lattice under a cell's tent function, along one axis and from its centre.
fn sites_at(phase: f32) -> vec4f {
  return phase + vec4f(-1.0, -0.5, 0.0, 0.5);
}

fn weights_of(sites: vec4f) -> vec4f {
  return 0.5 * (1.0 - abs(sites));
}

// The weights of the open sites in each layer across `flip.up_axis`.
fn room_by_layer(tile: Tile, local: vec3i, gaps: WallGaps, plane: Plane, phase: vec3f) -> vec4f {
  var weights = array(vec4f(), vec4f(1.0, 0.0, 0.0, 0.0), vec4f());
  var across = 1.0;
  for (var axis = 0u; axis < 3u; axis += AXIS_STEP) {
    let sites = sites_at(phase[axis]);
    weights[axis] = select(vec4f(), weights_of(sites), min(gaps.low[axis] + sites, gaps.high[axis] - sites) >= vec4f(SEEDING_GAP));
    across *= select(dot(weights[axis], vec4f(1.0)), 1.0, axis == flip.up_axis);
  }
  if (!exists(plane)) {
    return across * weights[flip.up_axis];
  }
  var corners = array<vec4f, 2u * DIMENSIONS>();
#for kind DIMENSIONS
  corners[2u * kind] = plane_in_corner(tile, local, plane, -unit(kind * AXIS_STEP));
  corners[2u * kind + 1u] = plane_in_corner(tile, local, plane, unit(kind * AXIS_STEP));
#end
  var layers = vec4f();
  for (var index = 0u; index < CORNERS * CORNERS; index++) {
    let site = in_block(index, 2u);
    let offset = (0.5 * vec3f(site) + phase - 1.0) * vec3f(AXES);
    var height = 1e3;
#for kind DIMENSIONS
    height = min(height, min(dot(corners[2u * kind], vec4f(offset * aspect(), 1.0)), dot(corners[2u * kind + 1u], vec4f(offset * aspect(), 1.0))));
#end
    let share = min(open_share(tile, local, plane, offset), share_at_height(height, plane));
    layers += select(vec4f(), vec4f(weights[0][site.x] * weights[1][site.y] * weights[2][site.z] * share), vec4i(site[flip.up_axis]) == vec4i(0, 1, 2, 3));
  }
  return layers;
}
