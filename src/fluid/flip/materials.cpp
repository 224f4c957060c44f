#include "fluid/flip/materials.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include "scene/materials.hpp"

namespace myriad::fluid::flip {
namespace {

// Past this nu dt / h^2, it matters that viscosity and pressure act together, and that the free surface bears
// no stress.
constexpr double thick_diffusion = 0.25;

bool is_thick(const MaterialValues& material, double cell, double step) {
  return material.is_granular() || material.yield_stress > 0 || material.flow_index != 1 ||
         material.viscosity * step > thick_diffusion * cell * cell;
}

}  // namespace

Materials::Materials(const Scene& scene, const fluid::Model& model, double cell, double step)
    : least_viscosity(HUGE_VAL) {
  const double speed = model.reference_speed / 10;
  double most_stress = 16 * speed * speed;
  for (const MaterialValues& material : model.materials) {
    const bool thick = is_thick(material, cell, step);
    const double density = material.density / model.rest_density;
    const double strength = (material.yield_stress + material.cohesion) / model.rest_density;
    record.liquids.at(record.count) = {density, thick ? 0 : density * material.viscosity,
                                       material.surface_tension / model.rest_density,
                                       std::cos(glm::radians(material.contact_angle))};
    record.flows.at(record.count) = {density * material.viscosity, material.flow_index, strength, thick};
    record.grains.at(record.count) = {std::tan(glm::radians(material.friction_angle)),
                                      material.crush_strength / model.rest_density, material.hardening,
                                      material.is_granular()};
    ++record.count;
    any_thick = any_thick || thick;
    any_tension = any_tension || material.surface_tension > 0;
    least_density = std::min(least_density, density);
    most_stress = std::max(most_stress,
                           4 * (strength + material.crush_strength / model.rest_density +
                                density * material.viscosity * std::pow(speed / cell, material.flow_index)));
    if (thick) continue;
    least_viscosity = std::min(least_viscosity, material.viscosity);
    most_viscosity = std::max(most_viscosity, material.viscosity);
  }
  if (std::isinf(least_viscosity)) least_viscosity = scene.fluid.viscosity;
  // The sums are in fixed point, and must still resolve the weight of one cell.
  record.most_stress = static_cast<float>(std::min(most_stress, 1024 * speed * speed));
  record.wall_friction = static_cast<float>(scene.domain.friction);

  bool has_grains = false;
  for (const std::uint32_t number : scene::materials_in_use(scene)) {
    has_grains = has_grains || model.materials[number].is_granular();
    if (!model.materials[number].is_granular())
      record.pore_density = std::max(record.pore_density, record.liquids.at(number).x);
  }
  if (!has_grains) record.pore_density = 0;
}

// In n iterations a stress spreads over only so many cells, so to slow modes, such as the bending of an
// overhang, a material has a shear modulus of 0.02 n^2 rho (h / dt)^2. That should be a hundred times the
// stress which it can bear, as far as the scene can load it. Where viscosity bears it, the give should be a
// twentieth of the flow in the time that the scene's speed takes to cross the domain.
std::uint32_t stress_iterations_for(const Scene& scene, const fluid::Model& model, double cell) {
  constexpr double least = 64;
  const double speed = model.reference_speed / 10;
  const double rate =
      0.2 * speed / glm::length(model.grid.flatten(scene.domain.max) - model.grid.flatten(scene.domain.min));
  double borne = 0;  // m^2/s^2
  for (const MaterialValues& material : model.materials)
    borne = std::max(borne, (material.yield_stress + material.cohesion) / material.density +
                                material.viscosity * std::pow(rate, material.flow_index));
  const double wanted =
      model.record.longest_step / cell * std::sqrt(100 * std::min(borne, speed * speed) / 0.02);
  return 2 * static_cast<std::uint32_t>(std::ceil(std::max(wanted, least) / 2));
}

// The blur of "fluid/flip/materials/curvatures.wgsl" leaves no ripple with omega^2 above about 2 tension /
// (density h^3). A leapfrog holds up to omega dt = 2, and a light cell at the surface needs a margin.
std::pair<double, std::string> capillary_step(std::span<const MaterialValues> materials, double cell) {
  const auto stiffest = std::ranges::max_element(
      materials, {}, [](const MaterialValues& one) { return one.surface_tension / one.density; });
  return {0.6 * std::sqrt(stiffest->density * cell * cell * cell / stiffest->surface_tension),
          stiffest->name};
}

double compaction_of(const space::StoredParticle& particle) {
  return std::ldexp(static_cast<std::int32_t>(particle.state.w) >> 8, -22);
}

}  // namespace myriad::fluid::flip
