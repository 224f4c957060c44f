#pragma once

#include "solids/solids.hpp"

namespace myriad::fluid {

/// Takes the solids through the step that the fluid's clock has open, in as many substeps as they need.
class SolidStepper {
 public:
  /// `shared` has the fluid's constants, its `clock` and the clock's `guard`.
  SolidStepper(gpu::Context& context, solids::Solids& solids, const gpu::Bindings& shared);

  void run(solids::Solids::Shares shares) const;

  static gpu::Shader shader();

 private:
  gpu::Context* context_;
  solids::Solids* solids_;
  std::vector<std::shared_ptr<const gpu::Buffer>> constants_;
  std::vector<gpu::Dispatch> substeps_;
};

}  // namespace myriad::fluid
