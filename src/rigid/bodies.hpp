#pragma once

#include "collision/surfaces.hpp"

namespace myriad::rigid {

/// Of a body, for each kg and in its own axes.
struct Inertia {
  std::array<glm::vec4, 3> rows{};
  std::array<glm::vec4, 3> inverse_rows{};

  void describe(gpu::RecordLayout& record) const {
    record.named("Inertia").field("rows", rows).field("inverse_rows", inverse_rows);
  }
};

/// The loads that are kept for each collider and body. Checkpoints hold these as they are.
struct BodyLoads {
  gpu::Vec3f added_momentum;  ///< m/s; see "collision/loads.wgsl"
  gpu::Vec3f force;           ///< N, of the fluid
  gpu::Vec3f torque;          ///< N m, about the pose's position

  void describe(gpu::RecordLayout& record) const {
    record.named("BodyLoads")
        .field("added_momentum", added_momentum)
        .field("force", force)
        .field("torque", torque);
  }
};

/// Steps the rigid bodies, and keeps the fluid's force on them and on the colliders.
class Bodies {
 public:
  Bodies(gpu::Context& context, const collision::Model& model, const collision::Surfaces& surfaces);

  /// Queues the sums of their contacts with walls, colliders and each other.
  void collide() const { collisions_.run(); }
  /// Queues their step, once both kinds of load are taken.
  void move() const { moves_.run(); }

  const gpu::Buffer& body_loads() const { return body_loads_; }
  /// For "rigid/inertia.wgsl".
  const gpu::Buffer& inertias() const { return inertias_; }
  /// The springs of friction.
  const gpu::Table& friction_springs() const { return friction_springs_; }

  static std::vector<gpu::Shader> shaders();

 private:
  gpu::Buffer body_loads_;
  gpu::Buffer inertias_;
  gpu::Table samples_;
  gpu::Table friction_springs_;
  gpu::Table old_friction_springs_;
  gpu::Table found_contacts_;
  compute::Plan collisions_;
  compute::Plan moves_;
};

/// s; the longest time step at which the bodies' contacts are stiff enough. It is infinite without bodies.
double longest_step_of_bodies(const collision::Model& model);

}  // namespace myriad::rigid
