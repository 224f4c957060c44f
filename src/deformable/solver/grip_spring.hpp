#pragma once

#include "collision/model.hpp"
#include "deformable/solver/model.hpp"
#include "gpu/kernel.hpp"
#include "gpu/table.hpp"
#include "myriad/grip.hpp"

namespace myriad::deformable {

/// A damped spring that draws the nodes inside a Grip towards its target.
class GripSpring {
 public:
  /// `bindings` are those of the other kernels of cloth and soft bodies.
  GripSpring(gpu::Context& context, const Model& model, const collision::Model& shapes, const Grip& grip,
             const gpu::Bindings& bindings);

  /// Whether it was attached with the same sphere.
  bool has_sphere_of(const Grip& grip) const {
    return grip.center == grip_.center && grip.radius == grip_.radius;
  }
  void move_to(const Vec3& target);
  /// Writes an interval's external forces again, with the spring's among them.
  const gpu::Dispatch& external_forces() const { return external_forces_; }

  static std::vector<gpu::Shader> shaders();

 private:
  gpu::Context* context_;
  const collision::Model* shapes_;
  Grip grip_;
  gpu::Buffer target_;
  gpu::Table weights_;
  gpu::Dispatch external_forces_;
};

}  // namespace myriad::deformable
