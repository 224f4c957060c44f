// What Solids tells the host.
#include <glm/gtc/quaternion.hpp>

#include "gpu/download.hpp"
#include "solids/solids.hpp"

namespace myriad::solids {
namespace {

using geometry::to_vec3;

glm::dquat turn_of(const Pose& pose) {
  return glm::dquat::wxyz(pose.orientation.w, pose.orientation.x, pose.orientation.y, pose.orientation.z);
}

glm::dvec3 velocity_at(const Model& model, const Pose& pose, const glm::dvec3& metres) {
  return glm::dvec3(pose.velocity) +
         glm::cross(glm::dvec3(pose.spin), metres - model.to_metres(pose.position));
}

/// A body or a named collider, with what is needed of a model that may be gone when its state arrives.
struct Measured {
  std::uint32_t figure;
  std::string name;
  double mass;
  glm::dvec3 pivot;  ///< m, from its pose's position at rest
  glm::dvec3 origin;
  double unit;

  BodyState state(const Pose& pose, const Ledger& ledger) const {
    const glm::dvec3 arm = turn_of(pose) * pivot;
    const glm::dvec3 force(ledger.force);
    return {.name = name,
            .position = to_vec3(origin + glm::dvec3(glm::ivec3(pose.position)) * unit + arm),
            .orientation = {pose.orientation.w, pose.orientation.x, pose.orientation.y, pose.orientation.z},
            .velocity = to_vec3(glm::dvec3(pose.velocity) + glm::cross(glm::dvec3(pose.spin), arm)),
            .angular_velocity = to_vec3(pose.spin),
            .fluid_force = to_vec3(force),
            .fluid_torque = to_vec3(glm::dvec3(ledger.torque) - glm::cross(arm, force)),
            .mass = mass};
  }
};

}  // namespace

geometry::Triangles outline_of(const Part& part) {
  if (!part.surface.faces.empty()) return part.surface;
  const glm::dvec3 half(part.figure.half_size);
  if (part.figure.is(Form::sphere)) return geometry::triangles_of(Sphere{to_vec3(part.centre), half.x});
  return geometry::triangles_of(Box{to_vec3(part.centre - half), to_vec3(part.centre + half)});
}

glm::dvec3 carried(const Model& model, const Part& part, const Pose& pose, const glm::dvec3& metres) {
  return model.to_metres(pose.position) + turn_of(pose) * (metres - part.centre);
}

std::vector<Pose> Solids::read_poses() const {
  return context_->queue().read(surfaces_.poses, 0, model_->frame.bodies_end * sizeof(Pose)).items<Pose>();
}

Later<std::vector<BodyState>> Solids::read_bodies(const std::shared_ptr<gpu::Context>& context) const {
  const std::uint32_t figures = model_->frame.bodies_end;
  const auto download = [&](const gpu::Buffer& buffer, std::size_t bytes_each) {
    return std::make_shared<gpu::Download>(
        context, std::array{gpu::Binding(buffer, std::max(figures, 1U) * bytes_each)});
  };
  const auto poses = download(surfaces_.poses, sizeof(Pose));
  const auto ledgers = download(bodies_.ledgers(), sizeof(Ledger));
  std::vector<Measured> measured;
  for (std::uint32_t turn = 0; turn < figures; ++turn) {
    const std::uint32_t figure = (turn + model_->frame.first_body) % figures;
    const Part& part = model_->parts[figure];
    if ((part.figure.roles & role::measured) != 0)
      measured.push_back(
          {figure, part.name, part.mass, part.pivot - part.centre, model_->origin, model_->unit});
  }
  const auto get = [poses, ledgers, measured, count = std::max(figures, 1U)] {
    const auto all_poses = poses->items<Pose>(count);
    const auto all_ledgers = ledgers->items<Ledger>(count);
    std::vector<BodyState> states;
    states.reserve(measured.size());
    for (const Measured& solid : measured)
      states.push_back(solid.state(all_poses[solid.figure], all_ledgers[solid.figure]));
    return states;
  };
  return {[poses, ledgers] { return poses->ready() && ledgers->ready(); }, get};
}

std::vector<SurfaceState> Solids::read_rigid_surfaces() const {
  const std::vector<Pose> poses = read_poses();
  std::vector<SurfaceState> states;
  for (std::uint32_t figure = 0; figure < poses.size(); ++figure) {
    const Part& part = model_->parts[figure];
    geometry::Triangles surface = outline_of(part);
    const std::size_t count = surface.vertices.size();
    if (!part.surface.faces.empty()) {
      const std::vector<gpu::Row> points = surfaces_.points.read(part.first_point, count);
      for (std::size_t point = 0; point < count; ++point)
        surface.vertices[point] = part.centre + glm::dvec3(glm::ivec3(points[point])) * model_->unit;
    }
    const std::vector<gpu::Row> own_velocities = part.figure.is(Form::pliant)
                                                     ? surfaces_.velocities.read(part.first_point, count)
                                                     : std::vector<gpu::Row>(count, gpu::Row(0));
    SurfaceState& state =
        states.emplace_back(SurfaceState{.name = part.name, .triangles = std::move(surface.faces)});
    for (std::size_t point = 0; point < count; ++point) {
      const glm::dvec3 place = carried(*model_, part, poses[figure], surface.vertices[point]);
      const glm::vec3 velocity = glm::vec3(velocity_at(*model_, poses[figure], place)) +
                                 glm::vec3(std::bit_cast<glm::vec4>(own_velocities[point]));
      state.positions.push_back(to_vec3(place));
      state.velocities.push_back({velocity.x, velocity.y, velocity.z});
    }
    state.momentum = to_vec3(part.mass * glm::dvec3(poses[figure].velocity));
  }
  return states;
}

std::vector<Box> Solids::read_moving_boxes() const {
  const std::vector<Pose> poses = read_poses();
  std::vector<Box> boxes;
  for (std::uint32_t figure = 0; figure < model_->frame.first_wall; ++figure) {
    const Figure& facts = model_->parts[figure].figure;
    if (facts.is(Form::pliant)) {
      const std::vector<gpu::Row> root = surfaces_.boxes.read(2 * std::uint64_t{facts.tree.first_box}, 2);
      boxes.push_back({to_vec3(model_->to_metres(root[0])), to_vec3(model_->to_metres(root[1]))});
    } else if ((facts.roles & role::moves) != 0 || glm::vec3(facts.surface_velocity) != glm::vec3(0)) {
      const glm::dvec3 centre = model_->to_metres(poses[figure].position);
      const double radius = glm::length(glm::vec3(facts.half_size));
      boxes.push_back({to_vec3(centre - radius), to_vec3(centre + radius)});
    }
  }
  return boxes;
}

}  // namespace myriad::solids
