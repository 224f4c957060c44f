// A walk over the solids that a particle may meet in its move, like that of "collision/nearby.wgsl". It takes the bodies from
// the list of the particle's block, if that holds for the move.
#include "fluid/flip/bins.wgsl"
#include "fluid/flip/blocks.wgsl"
#include "fluid/solid_point.wgsl"
#if CROWDED
#include "space/grid/lookup.wgsl"
#include "space/grid/tile.wgsl"

var<volume> body_lists: rgba32uint;
#end

struct BodyList {
  texel: vec3i, // Its first
  words: vec4u, // Of that
}

// That of the empty slot, at 0, has no list.
fn list_texel(cell: vec3i) -> vec3i {
#if CROWDED
  let local = cell + tiling.offset - 8 * tile_over(cell);
  return marked_texel(texel_in(find_tile(tile_over(cell), 0u), local & -BLOCK));
#else
  return vec3i();
#end
}

fn list_at(texel: vec3i) -> BodyList {
#if CROWDED
  return BodyList(texel, textureLoad(body_lists, texel, 0));
#else
  return BodyList();
#end
}

struct OnPath {
  shape: u32,
  near: Nearby,
  texel: vec3i,
  next: u32,
  count: u32,
  four: vec4u,
}

// `shift` is in cells. Without a list, it has those within `radius` m of `point`.
fn solids_on_path(list: BodyList, shift: vec3f, point: vec3i, radius: f32) -> OnPath {
  let low = LISTED_SHIFT_SCALE * unpack4x8snorm(list.words.y).xyz;
  let high = LISTED_SHIFT_SCALE * unpack4x8snorm(list.words.z).xyz;
  if (list.words.x != 0u && all(shift >= low) && all(shift <= high)) {
    return OnPath(NO_SHAPE, shapes_but_bodies(frame.first_wall), list.texel, 0u, list.words.x - 1u, vec4u());
  }
  return OnPath(NO_SHAPE, shapes_near(point, radius, frame.first_wall), vec3i(), 0u, 0u, vec4u());
}

// A shift that a list holds for.
fn usual_shift(list: BodyList) -> vec3f {
  return LISTED_SHIFT_SCALE * unpack4x8snorm(list.words.y).xyz;
}

fn next_solid(path: ptr<function, OnPath>) -> bool {
#if CROWDED
  if (path.next < path.count) {
    if (path.next % 4u == 0u) {
      path.four = textureLoad(body_lists, path.texel + in_block(1u + path.next / 4u, BLOCK_BITS), 0);
    }
    path.shape = path.four.x;
    path.four = path.four.yzwx;
    path.next++;
    return true;
  }
#end
  var near = path.near;
  let is_found = next_shape(&near);
  path.near = near;
  path.shape = near.shape;
  return is_found;
}
