#include "fluid/sph/method.hpp"

#include "fluid/plan.hpp"
#include "fluid/probes.hpp"
#include "fluid/sph/solver.hpp"

namespace myriad::fluid::sph {

std::unique_ptr<system::Plan> plan(const system::Setting& setting) {
  if (!has_fluid(*setting.scene) || solver_of(*setting.scene) != FluidSolver::sph) return nullptr;
  return plan_fluid(setting, std::make_unique<Model>(*setting.scene, kept_reference_speed(setting)));
}

std::vector<gpu::Shader> all_shaders(const geometry::Variant& variant) {
  std::vector<gpu::Shader> all = SolidCoupling::shaders(variant);
  for (const bool choice : {false, true}) {
    std::ranges::copy(Solver::shaders(variant, choice), std::back_inserter(all));
    all.push_back(boundary_shader("probe_solids", variant, choice, Probes::declarations()));
    all.push_back(Solver::emitter_shader("emit", variant, choice));
  }
  for (const char* name : {"emitter_density", "emitter_drive"})
    all.push_back(Solver::emitter_shader(name, variant, false));
  all.insert(all.end(),
             {boundary_shader("probe_gather", variant, false, Probes::declarations()),
              StirrerPass::shader(variant), Solver::zones_shader(variant), sph_shader("clock", {})});
  return all;
}

}  // namespace myriad::fluid::sph
