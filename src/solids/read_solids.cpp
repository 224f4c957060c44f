// What Solids tells the host.
#include <algorithm>
#include <glm/gtc/quaternion.hpp>

#include "geometry/file_layout.hpp"
#include "gpu/download.hpp"
#include "solids/solids.hpp"

namespace myriad::solids {
namespace {

using geometry::to_vec3;

glm::dvec3 velocity_at(const Model& model, const collision::Pose& pose, const glm::dvec3& metres) {
  return glm::dvec3(pose.velocity) +
         glm::cross(glm::dvec3(pose.spin), metres - model.to_metres(pose.position) - pose.excess());
}

/// A body or a named collider, with what is needed of a model that may be gone when its state arrives.
struct Measured {
  std::uint32_t shape;
  std::string name;
  double mass;
  glm::dvec3 pivot;  ///< m, from its pose's position at rest
  glm::dvec3 origin;
  double unit;
  bool is_animated;

  /// Of an animated mesh, whose own pose stays at the origin.
  BodyState state_as_fitted(const collision::Pose& fitted, rigid::BodyLoads loads) const {
    const glm::dvec3 arm = glm::dvec3(glm::ivec3(fitted.position)) * unit;
    loads.torque = glm::dvec3(loads.torque) - glm::cross(arm, glm::dvec3(loads.force));
    return state(fitted, loads);
  }

  BodyState state(const collision::Pose& pose, const rigid::BodyLoads& loads) const {
    const glm::dvec3 arm = collision::rotation_of(pose) * pivot;
    const glm::dvec3 force(loads.force);
    return {.name = name,
            .position = to_vec3(origin + glm::dvec3(glm::ivec3(pose.position)) * unit + pose.excess() + arm),
            .orientation = {pose.orientation.w, pose.orientation.x, pose.orientation.y, pose.orientation.z},
            .velocity = to_vec3(glm::dvec3(pose.velocity) + glm::cross(glm::dvec3(pose.spin), arm)),
            .angular_velocity = to_vec3(pose.spin),
            .fluid_force = to_vec3(force),
            .fluid_torque = to_vec3(glm::dvec3(loads.torque) - glm::cross(arm, force)),
            .mass = mass};
  }
};

}  // namespace

std::vector<collision::Pose> Solids::read_poses() const {
  return collision::poses_in(
      surfaces_.poses.read(0, std::uint64_t{model_->frame.bodies_end} * collision::pose_rows));
}

std::vector<std::uint32_t> Solids::measured_shapes() const {
  std::vector<std::uint32_t> shapes;
  for (std::uint32_t turn = 0; turn < model_->frame.bodies_end; ++turn) {
    const std::uint32_t shape = (turn + model_->frame.first_body) % model_->frame.bodies_end;
    if ((model_->part_of(shape).shape.roles & collision::role::measured) != 0 && !is_absent(shape))
      shapes.push_back(shape);
  }
  return shapes;
}

std::vector<system::Integral> Solids::take_integrals() const {
  return load_integrals_ ? load_integrals_->take(measured_shapes()) : std::vector<system::Integral>{};
}

std::vector<RopeLoads> Solids::read_rope_loads() const {
  std::vector<RopeLoads> loads;
  if (model_->scene->ropes.empty()) return loads;
  for (const glm::dmat2x3 forces : bodies_.joints().read_rope_forces())
    loads.push_back({model_->scene->ropes[loads.size()].name, to_vec3(forces[0]), to_vec3(forces[1]),
                     glm::length(forces[0]), glm::length(forces[1])});
  return loads;
}

Later<std::vector<BodyState>> Solids::read_bodies(const std::shared_ptr<gpu::Context>& context) const {
  const std::uint32_t shapes = model_->frame.bodies_end;
  const auto poses = surfaces_.poses.read_later(context, std::uint64_t{shapes} * collision::pose_rows);
  const auto body_loads =
      std::make_shared<gpu::Download>(context, std::array{gpu::Binding(bodies_.body_loads())});
  std::vector<Measured> measured;
  for (const std::uint32_t shape : measured_shapes()) {
    const collision::Part& part = model_->part_of(shape);
    const bool is_animated = part.shape.is(collision::ShapeKind::deforming);
    measured.push_back({shape, model_->name_of(shape), part.mass,
                        is_animated ? glm::dvec3(0) : part.pivot - part.centre, model_->origin, model_->unit,
                        is_animated});
  }
  std::shared_ptr<gpu::Download> fitted;
  if (std::ranges::any_of(measured, &Measured::is_animated)) {
    fitted_poses_.update();
    fitted = std::make_shared<gpu::Download>(context, std::array{gpu::Binding(fitted_poses_.buffer())});
  }
  const auto get = [poses, body_loads, fitted, measured, count = std::max(shapes, 1U),
                    colliders = model_->frame.first_body] {
    const auto all_poses = collision::poses_in(poses.get());
    const auto all_body_loads = body_loads->items<rigid::BodyLoads>(count);
    const auto all_fitted =
        fitted ? fitted->items<collision::Pose>(colliders) : std::vector<collision::Pose>{};
    std::vector<BodyState> states;
    states.reserve(measured.size());
    for (const Measured& solid : measured) {
      const rigid::BodyLoads& loads = all_body_loads[solid.shape];
      states.push_back(solid.is_animated ? solid.state_as_fitted(all_fitted[solid.shape], loads)
                                         : solid.state(all_poses[solid.shape], loads));
    }
    return states;
  };
  return {[poses, body_loads, fitted] {
            return poses.ready() && body_loads->ready() && (!fitted || fitted->ready());
          },
          get};
}

std::vector<SurfaceState> Solids::read_rigid_surfaces() const {
  const std::vector<collision::Pose> poses = read_poses();
  std::vector<SurfaceState> states;
  for (std::uint32_t shape = 0; shape < poses.size(); ++shape) {
    if (is_absent(shape)) continue;
    const collision::Part& part = model_->part_of(shape);
    geometry::Triangles surface = collision::outline_of(part);
    const std::size_t count = surface.vertices.size();
    if (!part.surface.faces.empty()) {
      const std::vector<gpu::Row> points = surfaces_.points.read(part.first_point, count);
      for (std::size_t point = 0; point < count; ++point)
        surface.vertices[point] = part.centre + glm::dvec3(glm::ivec3(points[point])) * model_->unit;
    }
    const std::vector<gpu::Row> own_velocities = part.shape.is(collision::ShapeKind::deforming)
                                                     ? surfaces_.velocities.read(part.first_point, count)
                                                     : std::vector<gpu::Row>(count, gpu::Row(0));
    SurfaceState& state = states.emplace_back(
        SurfaceState{.name = model_->name_of(shape), .triangles = std::move(surface.faces)});
    for (std::size_t point = 0; point < count; ++point) {
      const glm::dvec3 place =
          collision::carried(*model_, shape, poses[shape], surface.vertices[point] + model_->shift_of(shape));
      const glm::vec3 velocity = glm::vec3(velocity_at(*model_, poses[shape], place)) +
                                 glm::vec3(std::bit_cast<glm::vec4>(own_velocities[point]));
      state.positions.push_back(to_vec3(place));
      state.velocities.push_back({velocity.x, velocity.y, velocity.z});
    }
    state.momentum = to_vec3(part.mass * glm::dvec3(poses[shape].velocity));
    geometry::lay_out_as_file(state,
                              part.body != nullptr ? part.body->shape : model_->scene->colliders[shape].shape,
                              model_->scene->simulation.dimensions);
  }
  return states;
}

std::vector<Box> Solids::read_moving_boxes() const {
  const std::vector<collision::Pose> poses = read_poses();
  std::vector<Box> boxes = bodies_.ropes().read_boxes();
  for (std::uint32_t shape = 0; shape < model_->frame.first_wall; ++shape) {
    if (shape < poses.size() && is_absent(shape)) continue;
    const collision::CollisionShape& facts = model_->part_of(shape).shape;
    if (facts.is(collision::ShapeKind::deforming)) {
      const std::vector<gpu::Row> root = surfaces_.boxes.read(2 * std::uint64_t{facts.bvh.first_box}, 2);
      boxes.push_back({to_vec3(model_->to_metres(root[0])), to_vec3(model_->to_metres(root[1]))});
    } else if ((facts.roles & collision::role::moves) != 0 ||
               glm::vec3(facts.surface_velocity) != glm::vec3(0)) {
      const glm::dvec3 centre = model_->to_metres(poses[shape].position);
      const double radius = glm::length(glm::vec3(facts.half_size));
      boxes.push_back({to_vec3(centre - radius), to_vec3(centre + radius)});
    }
  }
  return boxes;
}

}  // namespace myriad::solids
