// Plain particles against meshes and all that moves. The solids stand where the step ends, so a particle's
// path is followed as each of them sees it. Particles do not push back.
#include "solids/rays.wgsl"

// Kept from these surfaces, which may turn or bend within a step.
fn figure_skin() -> f32 {
  return 0.5 * arena.cell_width;
}

fn solid_point(point: vec3f) -> vec3i {
  return moved_by(vec3i(), point * arena.cell_width);
}

// For a particle with `seconds` of the step left.
fn hit_on_figure(figure: u32, point: vec3f, shift: vec3f, seconds: f32) -> Hit {
  var start = solid_point(point);
  var velocity = vec3f();
  if (figures[figure].form == PLIANT) {
    let near = nearest_on_figure(figure, start, 2.0 * figure_skin() + length(shift) * arena.cell_width + arena.solid_speed * seconds);
    if (near.figure == NO_FIGURE) {
      return Hit(2.0, Surface(), vec3f());
    }
    velocity = velocity_at_touch(near, start);
  } else {
    velocity = poses[figure].velocity + cross(poses[figure].spin, arm_from(figure, start) + seconds * poses[figure].velocity);
  }
  start = moved_by(start, seconds * velocity);
  let ray = shift * arena.cell_width - seconds * velocity;

  var touch = nearest_on_figure(figure, start, 1.5 * figure_skin());
  var share = 2.0;
  let approach = -dot(ray, touch.normal);
  if (touch.figure != NO_FIGURE && approach > 1e-3 * figure_skin()) {
    share = max(touch.distance - figure_skin(), 0.0) / approach;
    touch.distance = min(touch.distance, figure_skin());
  } else {
    let crossing = first_crossing(figure, start, ray);
    if (crossing.share <= 1.0) {
      // It stops a little short, so that it is still on its own side.
      share = max(crossing.share - 0.25 * figure_skin() / length(ray), 0.0);
      touch = touch_of(figure, crossing.face, moved_by(start, share * ray));
    }
  }
  if (share > 1.0 || dot(ray, touch.normal) >= 0.0) {
    return Hit(2.0, Surface(), vec3f());
  }
  let belt = turned(poses[figure].orientation, figures[figure].surface_velocity) * f32(figures[figure].form != PLIANT);
  let sliding = belt - dot(belt, touch.normal) * touch.normal;
  return Hit(share, Surface((touch.distance - figure_skin()) / arena.cell_width + 0.5 * arena.skin, touch.normal), velocity + sliding);
}

fn is_in_mesh_sink(point: vec3f) -> bool {
  var sunk = false;
  for (var figure = frame.walls_end; figure < frame.figures_end; figure++) {
    if (has_role(figure, SINK)) {
      sunk |= is_in_region(figure, solid_point(point));
    }
  }
  return sunk;
}
