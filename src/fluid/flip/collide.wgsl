// Moves the particles that are near solids. The solids have already moved, so each path is cast from where the particle
// would be if a solid had carried it, and is bent until it crosses none, however thin.
// Also binds: body_grid, body_lists, chunk, directory, flip, fluid, frame, grid, obstacles, payloads, plane_shapes,
//   planes, poses, positions, reductions, shapes, surface_boxes, surface_faces, surface_points, surface_velocities,
//   tile_links, tiling
#include "fluid/each_item.wgsl"
#include "fluid/flip/arrive.wgsl"
#include "fluid/flip/solids_on_path.wgsl"

var<uniform> guard: StepGuardView;
var<storage, read_write> deferred: array<vec4u>; // In a crowd, it leaves the texel of each one's list in place of its shift
var<storage, read> deferred_count: u32;
var<table> old_poses;
var<table> old_points; // Of the shapes that deform

const SOLID_SKIN = 0.05;
const ROUNDS = 4u; // Three settle a corner, and the last only confirms

fn carried_by(shape: u32, point: vec3i) -> vec3i {
  if (!has_role(shape, MOVES)) {
    return point;
  }
  if (shape_at(shape).kind != DEFORMING) {
    let old = pose_in(old_poses, shape);
    let arm = vec3f(nearest_image(point - old.position));
    let turned = rotated(pose_at(shape).orientation, rotated_back(old.orientation, arm));
    return point + vec3i(round(vec3f(nearest_image(pose_at(shape).position - old.position)) + (turned - arm)));
  }
  let contact = nearest_on_shape(shape, point, CLEAR_RANGE * flip.cell);
  if (contact.shape == NO_SHAPE) {
    return point;
  }
  let rows = load_words(surface_faces, contact.face);
  let before = mat3x3f(metres_between(point, load_ints(old_points, rows.x).xyz), metres_between(point, load_ints(old_points, rows.y).xyz),
                       metres_between(point, load_ints(old_points, rows.z).xyz));
  return moved_by(point, (corners_from(contact.face, point) - before) * nearest_weights(before) * frame.axes);
}

// The surface that a path runs into, with the distance of the path's end from it.
fn obstruction(shape: u32, start: vec3i, end: vec3i, skin: f32) -> Contact {
  let way = metres_between(start, end);
  let found = first_crossing_of_shape(shape, start, way);
  if (found.share > 1.0 || (found.share == 0.0 && shape_at(shape).kind <= SPHERE)) {
    return nearest_on_shape(shape, end, skin);
  }
  var contact = crossing_at(shape, found, start, way).contact;
  contact.distance = (1.0 - found.share) * dot(way, contact.normal);
  return contact;
}

fn arm_before(shape: u32, point: vec3i) -> vec3f {
  return vec3f(nearest_image(point - pose_in(old_poses, shape).position)) * frame.unit;
}

// Whether a path stays so many metres clear of the ball round a body.
fn misses(shape: u32, start: vec3i, end: vec3i, margin: f32) -> bool {
  if (!is_body(shape)) {
    return false;
  }
  let before = arm_before(shape, start);
  let after = arm_from(shape, end);
  return length(mix(before, after, share_along_edge(before, after))) > shape_at(shape).radius + margin;
}

fn is_in_another(list: BodyList, shape: u32, point: vec3i) -> bool {
  var near = solids_on_path(list, usual_shift(list), point, 0.0);
  while (next_solid(&near)) {
    if (near.shape == shape || !has_role(near.shape, FILLED)) {
      continue;
    }
    if (is_in_shape(near.shape, point)) {
      return true;
    }
  }
  return false;
}

// The water in the way of a body that has been put there leaves by the nearest surface, or else sideways. It takes a few
// steps, so that the water round it has time to make room. Returns the body, with the move in `path`.
fn leave_body(list: BodyList, position: vec3u, start: vec3i, path: ptr<function, Move>) -> u32 {
  const LONGEST = 0.7; // Cells
  var near = solids_on_path(list, usual_shift(list), start, 0.0);
  while (next_solid(&near)) {
    if (!is_body(near.shape) || length(arm_before(near.shape, start)) > shape_at(near.shape).radius) {
      continue;
    }
    let carried = carried_by(near.shape, start);
    if (!is_in_shape(near.shape, carried)) {
      continue;
    }
    let contact = signed_contact(near.shape, carried, 1e15);
    let way = contact.normal * (SOLID_SKIN - contact.distance / flip.cell);
    let is_barred = distance(between_walls(position, Move(way, vec3f())).shift, clamp(way, vec3f(-LONGEST_SHIFT), vec3f(LONGEST_SHIFT))) > 1e-4 ||
                    is_in_another(list, near.shape, moved_by(carried, way * flip.cell));
    let arm = arm_from(near.shape, carried) + PLANE_NUDGE * flip.cell * frame.axes;
    let step = select(way * min(LONGEST / length(way), 1.0), LONGEST * normalize(arm - dot(arm, contact.normal) * contact.normal), is_barred);
    *path = Move((metres_between(start, carried) / flip.cell + step) * frame.axes / aspect(), velocity_at_contact(contact, carried) * frame.axes);
    return near.shape;
  }
  return NO_SHAPE;
}

fn item_count() -> u32 {
  return deferred_count;
}

fn work_on(item: u32) {
  let marks = deferred[item].w;
  let slot = marks & SLOT_MASK;
  let position = positions[slot];
  let payload = payloads[slot];
  let start = solid_point(place_of(position.xyz));
  let metres = flip.cell * aspect();
  var path = Move(bitcast<vec3f>(deferred[item].xyz), payload.xyz);
  // Whether this rank has the tile of a newborn depends on where the chunks end, so it takes no list.
  let list = list_at(select(list_texel(grid_cell_of(position.xyz)), vec3i(), (marks & IS_NEWBORN) != 0u));
  if (CROWDED) {
    deferred[item] = vec4u(vec3u(list.texel), marks);
  }
  var left = NO_SHAPE;
  if ((marks & MAY_BE_INSIDE) != 0u) {
    left = leave_body(list, position.xyz, start, &path);
  }
  var is_clear = false;
  for (var attempt = 1u; attempt <= ROUNDS && !is_clear; attempt++) {
    path = between_walls(position.xyz, path);
    is_clear = true;
    let skin = select(SOLID_SKIN * flip.cell, 0.0, attempt == ROUNDS);
    var near = solids_on_path(list, select(usual_shift(list), path.shift, attempt == 1u && left == NO_SHAPE), start, length(path.shift * metres) + flip.cell);
    while (next_solid(&near)) {
      let shape = near.shape;
      let end = moved_by(start, path.shift * metres);
      if (shape == left || misses(shape, start, end, skin)) {
        continue;
      }
      let carried = carried_by(shape, start);
      let contact = obstruction(shape, carried, end, 0.9 * skin);
      if (contact.shape == NO_SHAPE) {
        continue;
      }
      is_clear = false;
      let parting = dot(path.velocity - velocity_at_contact(contact, end), contact.normal);
      path.velocity -= min(parting, 0.0) * contact.normal * frame.axes;
      let back = (skin - contact.distance) * contact.normal / metres;
      // One that is wedged goes along with the solid.
      path.shift = select(path.shift + back + rebound(back), metres_between(start, carried) / metres, attempt == ROUNDS) * frame.axes;
    }
  }
  report_extremes(arrive(slot, position, path, payload.w));
}
