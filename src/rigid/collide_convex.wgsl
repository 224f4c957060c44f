// The narrow phase for pairs of convex shapes, with a lane for each.
// Also binds: body_grid, bounds, directory, features, forces, found, frame, kept, pairs, parts, poses, settings,
//   shapes, status, surface_boxes, surface_faces, surface_points, surface_velocities, time_step
#include "rigid/add_manifolds.wgsl"

alias Touches = array<Touch, POINTS>;

fn touch_in(touches: ptr<function, Touches>, index: u32) -> Touch {
  return touches[index];
}

fn set_touch(touches: ptr<function, Touches>, index: u32, touch: Touch) {
  touches[index] = touch;
}

fn collide(pair: vec2u) {
  let origin = pose_at(pair.x).position;
  let approach = approach_of(pair);
  let range = range_of(pair, approach);
  let area = patch_between(convex_of(pair.x, origin, range), convex_of(pair.y, origin, range), approach);
  var touches = Touches();
#for point POINTS
  touches[point] = Touch(area.points[point].xyz, area.points[point].w, area.normal, belt_velocity(pair.y, area.normal), vec3f());
#end
  add_manifolds(pair, &touches, area.count, area.shift);
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let count = pairs_to_test(atomicLoad(&status.pairs));
  for (var index = first_item(group) + lane; index < count; index += items_in_dispatch(group)) {
    if (is_dormant(pairs[index])) {
      keep_manifolds(pairs[index]);
    } else {
      collide(pairs[index]);
    }
  }
}
