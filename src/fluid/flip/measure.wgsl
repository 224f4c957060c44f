// Cuts each cell's faces by the solids (Ng, Min & Gibou 2009), and finds its depth from how full it is.
// Also binds: flip, fluid, grid, planes, tile_keys, tile_links, tile_totals, tiling
#include "fluid/flip/formats.wgsl"
#include "fluid/flip/walls.wgsl"
#include "space/grid/each_cell.wgsl"

var<volume> transferred: rgba32uint;
var<volume, write> measures: rg32uint;

// The sites of the seeding lattice under a cell's tent function, along one axis.
const SITES = vec4f(-0.75, -0.25, 0.25, 0.75);
const SITE_WEIGHTS = vec4f(0.125, 0.375, 0.375, 0.125);
const SEEDING_GAP = 0.125; // No particle is seeded nearer to a solid

// The share of a face that lies in front of a plane: the distribution of a sum of two uniform variables.
fn share_in_front(plane: Plane, offset: vec3f, axis: u32) -> f32 {
  let slopes = abs(plane.normal) * aspect() * vec3f(1 - unit(axis));
  let steep = max(max(slopes.x, max(slopes.y, slopes.z)), 2e-3);
  let gentle = max(slopes.x + slopes.y + slopes.z - steep, 1e-6);
  // A face that lies on the surface is shut.
  let height = height_over(plane, offset) - 0.005;
  let rest = max(0.5 * (steep + gentle) - abs(height), 0.0);
  let corner = select((rest - 0.5 * gentle) / steep, rest * rest / (2.0 * steep * gentle), rest < gentle);
  return select(corner, 1.0 - corner, height > 0.0);
}

fn are_alike(one: Plane, other: Plane) -> bool {
  return dot(one.normal, other.normal) > 0.5;
}

// Planes that are alike stand for one surface. Others each take their own part, which shuts a face through a thin wall.
fn aperture_between(below: Plane, above: Plane, axis: u32) -> f32 {
  let low = select(1.0, share_in_front(below, -to_face(axis), axis), exists(below));
  let high = select(1.0, share_in_front(above, to_face(axis), axis), exists(above));
  return select(max(low + high - 1.0, 0.0), sqrt(low * high), are_alike(below, above));
}

// A fixed solid leaves the sites that seeding has left, so still water reads as level. A moving one covers them by
// degrees.
fn share_of_site(plane: Plane, offset: vec3f) -> f32 {
  let height = height_over(plane, offset);
  return select(f32(height >= SEEDING_GAP), saturate(2.0 * height + 0.5), plane.shape >= flip.first_body || any(plane.velocity != vec3f()));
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
  return select(min(share, share_of_site(own, site * aspect())), 0.0, is_across);
#else
  return share;
#end
}

// The weights of the open sites in each layer across `flip.up_axis`.
fn room_by_layer(tile: Tile, local: vec3i, gaps: WallGaps, plane: Plane) -> vec4f {
  var weights = array(SITE_WEIGHTS, vec4f(1.0, 0.0, 0.0, 0.0), SITE_WEIGHTS);
  var across = 1.0;
  for (var axis = 0u; axis < 3u; axis += AXIS_STEP) {
    weights[axis] = select(vec4f(), SITE_WEIGHTS, min(gaps.low[axis] + SITES, gaps.high[axis] - SITES) >= vec4f(SEEDING_GAP));
    across *= select(dot(weights[axis], vec4f(1.0)), 1.0, axis == flip.up_axis);
  }
  if (!exists(plane)) {
    return across * weights[flip.up_axis];
  }
  var layers = vec4f();
  for (var index = 0u; index < CORNERS * CORNERS; index++) {
    let site = in_block(index, 2u);
    let share = open_share(tile, local, plane, (0.5 * vec3f(site) - 0.75) * vec3f(AXES));
    layers += select(vec4f(), vec4f(weights[0][site.x] * weights[1][site.y] * weights[2][site.z] * share), vec4i(site[flip.up_axis]) == vec4i(0, 1, 2, 3));
  }
  return layers;
}

// The volume fills the layers from the bottom. What an open cell would then hold gives the depth, by the inverse of the
// tent function's sum over a lattice that ends at the surface.
fn depth_for(volume: f32, layers: vec4f) -> f32 {
  let rooms = max(select(layers, layers.wzyx, flip.is_upside_down != 0u), vec4f(1e-3));
  let below = vec4f(0.0, rooms.x, rooms.x + rooms.y, rooms.x + rooms.y + rooms.z);
  let past_half = dot(SITE_WEIGHTS, saturate((volume - below) / rooms)) - 0.5;
  let depth = max(abs(past_half) + max(abs(past_half) - 0.25, 0.0), 1e-4);
  return select(-depth, depth, past_half > 0.0);
}

fn work_on(tile: Tile, local: vec3i) {
  let texel = texel_in(tile.slot, local);
  let gaps = wall_gaps(cell_in(tile, local));
  let plane = plane_at(texel);
  var apertures = wall_apertures(gaps, -0.5) * vec3f(AXES);
#if COLLIDERS
  if (plane.clearance < CLEAR_RANGE) {
#for kind DIMENSIONS
    const axis = kind * AXIS_STEP;
    apertures[axis] *= aperture_between(plane_at(texel_near(tile, local - unit(axis))), plane, axis);
#end
  }
#end
  let volume = unpack_transferred(textureLoad(transferred, texel, 0)).volume;
  let layers = room_by_layer(tile, local, gaps, plane);
  let room = dot(layers, vec4f(1.0));
  textureStore(measures, texel, pack_measure(Measure(apertures, room, depth_for(volume, layers), volume - room)));
}
