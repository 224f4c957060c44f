#pragma once

#include "gpu/kernel.hpp"
#include "gpu/table.hpp"
#include "myriad/grip.hpp"
#include "solids/model.hpp"

namespace myriad::solids {

/// The nodes that a Grip has taken hold of.
class Hand {
 public:
  /// `bindings` are those of the other kernels of cloth and soft bodies.
  Hand(gpu::Context& context, const Model& model, const Grip& grip, const gpu::Bindings& bindings);

  /// Whether it took hold with the same sphere.
  bool holds(const Grip& grip) const { return grip.center == grip_.center && grip.radius == grip_.radius; }
  void move_to(const Vec3& target);
  /// Writes an interval's steady forces again, with the pull among them.
  const gpu::Dispatch& pull() const { return pull_; }

  static std::vector<gpu::Shader> shaders();

 private:
  gpu::Context* context_;
  const Model* model_;
  Grip grip_;
  gpu::Buffer place_;
  gpu::Table held_;
  gpu::Dispatch pull_;
};

}  // namespace myriad::solids
