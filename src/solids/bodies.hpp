#pragma once

#include "solids/surfaces.hpp"

namespace myriad::solids {

/// What is kept for each collider and body besides its pose. Checkpoints hold these as they are.
struct Ledger {
  gpu::Vec3f debt;    ///< m/s; see "solids/loads.wgsl"
  gpu::Vec3f force;   ///< N, of the fluid
  gpu::Vec3f torque;  ///< N m, about the pose's position

  void describe(gpu::RecordLayout& record) const {
    record.named("Ledger").field("debt", debt).field("force", force).field("torque", torque);
  }
};

/// Steps the rigid bodies, and keeps the fluid's force on them and on the colliders.
class Bodies {
 public:
  Bodies(gpu::Context& context, const Model& model, const Surfaces& surfaces);

  /// Queues the sums of their contacts with walls, colliders and each other.
  void collide() const { collisions_.run(); }
  /// Queues their step, once both kinds of load are taken.
  void move() const { moves_.run(); }

  const gpu::Buffer& ledgers() const { return ledgers_; }
  /// The springs of friction.
  const gpu::Table& grips() const { return grips_; }

  static std::vector<gpu::Shader> shaders();

 private:
  gpu::Buffer ledgers_;
  gpu::Buffer inertias_;
  gpu::Table feelers_;
  gpu::Table grips_;
  gpu::Table old_grips_;
  gpu::Table felt_;
  compute::Plan collisions_;
  compute::Plan moves_;
};

}  // namespace myriad::solids
