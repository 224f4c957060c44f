#pragma once

// What the fluid may be made of besides water. Only the FLIP solver has these.

#include <cstdint>
#include <optional>
#include <string>

#include "myriad/points.hpp"

namespace myriad {

/// In one scene, with that of [fluid] itself and the presets that it names.
inline constexpr std::size_t max_materials = 8;
/// Of the densest material to the lightest.
inline constexpr double max_density_ratio = 1000;

/// A liquid, or grains if it has a friction angle. What is left out is as in its preset, or else in [fluid].
struct Material {
  std::string name{};
  std::string preset{};                     ///< Such as "honey"; default: the name, if it is one
  std::optional<double> density{};          ///< kg/m^3; of grains, with the air between them
  std::optional<double> viscosity{};        ///< m^2/s; with a flow index, at a shear rate of 1/s
  std::optional<double> yield_stress{};     ///< Pa
  std::optional<double> flow_index{};       ///< The exponent of Herschel and Bulkley
  std::optional<double> surface_tension{};  ///< N/m
  std::optional<double> contact_angle{};    ///< Degrees, within the liquid
  std::optional<double> friction_angle{};   ///< Degrees
  std::optional<double> cohesion{};         ///< Pa
  std::optional<double> crush_strength{};   ///< Pa; grains pack tighter under a higher pressure
  std::optional<double> hardening{};        ///< Packing by a factor f multiplies the strengths by f^hardening
  std::optional<Vec3> colour{};             ///< Red, green and blue, from 0 to 1
};

/// A material with every value filled in.
struct MaterialValues {
  std::string name;
  double density = 1000;
  double viscosity = 1e-6;
  double yield_stress = 0;
  double flow_index = 1;
  double surface_tension = 0;
  double contact_angle = 90;
  double friction_angle = 0;
  double cohesion = 0;
  double crush_strength = 0;  ///< 0 if it keeps its volume
  double hardening = 0;
  std::optional<Vec3> colour{};  ///< None for clear water

  bool is_granular() const { return friction_angle > 0; }
};

}  // namespace myriad
