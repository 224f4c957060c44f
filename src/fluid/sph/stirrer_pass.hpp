#pragma once

#include <optional>

#include "fluid/sph/model.hpp"
#include "myriad/stirrer.hpp"

namespace myriad::fluid::sph {

/// A stirrer's pass over the fluid. Without a stirrer nothing is compiled, allocated or queued.
class StirrerPass {
 public:
  StirrerPass(gpu::Context& context, const Model& model) : context_(&context), model_(&model) {}

  void set(const std::optional<Stirrer>& stirrer);
  /// After the force pass of a chunk with these bindings.
  void run(const gpu::Bindings& chunk, std::uint64_t slots) const;

  static gpu::Shader shader(const geometry::Variant& variant);

 private:
  gpu::Context* context_;
  const Model* model_;
  gpu::Buffer record_;
  const gpu::Kernel* kernel_ = nullptr;  ///< While there is a stirrer
};

}  // namespace myriad::fluid::sph
