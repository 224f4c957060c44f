#pragma once

#include "fluid/sph/model.hpp"
#include "gpu/kernel.hpp"

namespace myriad::fluid::sph {

/// The kernels by which the fluid and the solids push on each other, and their scratch.
class SolidCoupling {
 public:
  SolidCoupling(gpu::Context& context, const Model& model, const ModelBuffers& constants);

  void reserve(std::uint64_t slots);

  /// Each is for the most threads that it can use. All are empty in a scene without solids.
  struct Work {
    gpu::Dispatch reset;                        ///< First of all, and whole
    std::vector<gpu::Dispatch> before_density;  ///< After the walls' density
    std::vector<gpu::Dispatch> after_density;
    std::vector<gpu::Dispatch> before_force;  ///< After the walls' force
    std::vector<gpu::Dispatch> after_force;
  };
  /// With all that the solver's passes bind.
  Work prepare(const gpu::Bindings& chunk) const;
  void run(std::span<const gpu::Dispatch> kernels, std::uint64_t slots) const;

  static std::uint64_t bytes_per_slot(const Model& model) { return model.meets_solids ? 36 : 0; }
  static std::vector<gpu::Shader> shaders(const geometry::Variant& variant);

 private:
  gpu::Context* context_;
  const Model* model_;
  const solids::Solids* solids_;
  gpu::Buffer packed_contacts_;
  gpu::Buffer nearest_planes_;
  gpu::Buffer list_;
};

/// The shader "fluid/sph/NAME.wgsl", which may include "fluid/sph/boundary_terms.wgsl" if SOLIDS is true.
gpu::Shader boundary_shader(const char* name, const geometry::Variant& variant, bool solids = true,
                            const std::string& more_declarations = "");

}  // namespace myriad::fluid::sph
