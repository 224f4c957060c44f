#pragma once

#include "fluid/flip/materials.hpp"
#include "fluid/flip/records.hpp"
#include "fluid/flip/shaders.hpp"
#include "fluid/model.hpp"
#include "space/grid/tiling.hpp"

namespace myriad::fluid::flip {

/// An incompressible liquid: particles carry it, and a staggered grid with cells two spacings wide gives the
/// pressure. A cell of the particles' store is two of those wide.
struct Model final : fluid::Model {
  Model(const Scene& scene, std::optional<double> kept_speed);

  double density(const space::StoredParticle& particle) const override;
  std::uint64_t bytes_per_slot() const override { return encoding.records() * space::record_bytes; }
  bool can_meet(const Body& body) const override;
  double solver_bytes(const WetRegion& wet) const override;
  std::map<std::string, gpu::Buffer> upload(gpu::Context& context) const override;
  gpu::Shader probe_shader(const char* name, bool solids, const std::string& declarations) const override;
  std::unique_ptr<fluid::Solver> make_solver(const SolverSetting& setting) const override;
  std::string describe_fault(const StepReductions& reductions) const override;

  /// Those that the grid starts with.
  space::TileTotals tiles_for(const WetRegion& wet) const;

  Constants constants;
  Materials mixture;
  Variant shaders;
  space::GridExtent extent;
  std::uint32_t viscous_sweeps = 1;
  std::uint32_t stress_iterations = 0;
};

/// "probe_solids" or "probe_gather".
gpu::Shader probe_shader_for(const geometry::Variant& variant, const char* name, bool solids,
                             const std::string& declarations);

}  // namespace myriad::fluid::flip
