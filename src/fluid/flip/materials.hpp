#pragma once

#include "fluid/model.hpp"

namespace myriad::fluid::flip {

/// A scene's materials, for "fluid/flip/blends.wgsl". Densities and stresses are divided by the rest density.
struct alignas(16) MaterialsRecord {
  using Rows = std::array<glm::vec4, max_materials>;

  Rows liquids{};  ///< Density, the dynamic viscosity of a thin liquid, surface tension, and the contact
                   ///< angle's cosine
  Rows flows{};    ///< Consistency, flow index, yield stress or cohesion, and 1 if it is thick
  Rows grains{};   ///< The slope of the yield cone, crush strength, hardening, and 1 if it is granular
  std::uint32_t count = 0;
  float most_stress = 0;    ///< m^2/s^2, that particles bring to the grid
  float wall_friction = 0;  ///< Of the domain
  float pore_density = 0;   ///< That of the densest liquid in use, if grains are too

  void describe(gpu::RecordLayout& record) const {
    record.named("Materials").field("liquids", liquids).field("flows", flows).field("grains", grains);
    record.field("count", count).field("most_stress", most_stress);
    record.field("wall_friction", wall_friction).field("pore_density", pore_density);
  }
};

/// How the solver treats each material. A thick one has its stress solved with the pressure, and carries it
/// from step to step. Those are grains, liquids that are not Newtonian, and liquids whose viscosity reaches
/// over a cell in a step.
struct Materials {
  Materials() = default;
  /// For a grid's `cell` (m), and the longest `step` (s) that gravity and the scene's speeds allow.
  Materials(const Scene& scene, const fluid::Model& model, double cell, double step);

  MaterialsRecord record;
  bool any_thick = false;
  bool any_tension = false;
  double least_density = 1;    ///< Over the rest density
  double least_viscosity = 0;  ///< m^2/s; these two are of the thin liquids
  double most_viscosity = 0;
};

/// Of the stress solve in each step, on a grid of this `cell` (m). It is an even number, and the running mean
/// has a share of them.
std::uint32_t stress_iterations_for(const Scene& scene, const fluid::Model& model, double cell);
inline constexpr double stress_memory_share = 10.0 / 64;

/// The longest step that surface tension allows, in s, and the material that sets it.
std::pair<double, std::string> capillary_step(std::span<const MaterialValues> materials, double cell);

/// Of a particle; see "fluid/flip/state.wgsl".
double compaction_of(const space::StoredParticle& particle);

}  // namespace myriad::fluid::flip
