#include "fluid/flip/method.hpp"

#include "fluid/flip/model.hpp"
#include "fluid/plan.hpp"
#include "fluid/probes.hpp"
#include "space/grid/ghost_exchange.hpp"

namespace myriad::fluid::flip {

std::unique_ptr<system::Plan> plan(const system::Setting& setting) {
  if (!has_fluid(*setting.scene) || solver_of(*setting.scene) != FluidSolver::flip) return nullptr;
  return plan_fluid(setting, std::make_unique<Model>(*setting.scene, kept_reference_speed(setting)));
}

std::vector<gpu::Shader> all_shaders() {
  std::vector<gpu::Shader> all;
  for (const Variant& variant :
       {Variant{3}, Variant{3, true, true, true, true, true, false, false, true, true, true},
        Variant{.dimensions = 2,
                .periodic = true,
                .compact = true,
                .halves_wide_fields = true,
                .shaped_emitters = true},
        Variant{.dimensions = 2, .colliders = true, .spray_loads = true},
        Variant{3, true, true, true, true, true, true, true, false, false, true, true, true, true, true},
        Variant{.dimensions = 2, .materials = true, .thick = true},
        Variant{.dimensions = 2, .colliders = true, .materials = true, .capillary = true}}) {
    std::ranges::copy(variant.shaders(), std::back_inserter(all));
    std::ranges::copy(space::SparseGrid::shaders(variant.dimensions), std::back_inserter(all));
    std::ranges::copy(space::GhostExchange::shaders(variant.dimensions), std::back_inserter(all));
    for (const char* name : {"probe_solids", "probe_gather"})
      all.push_back(probe_shader_for({variant.dimensions, variant.periodic}, name, variant.colliders,
                                     Probes::declarations()));
  }
  return all;
}

}  // namespace myriad::fluid::flip
