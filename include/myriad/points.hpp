#pragma once

#include "myriad/shape.hpp"

namespace myriad {

/// Particles given one by one. The other lists are empty, or as long as `positions`.
struct Points {
  std::vector<Vec3> positions{};                   ///< m
  std::vector<std::array<float, 3>> velocities{};  ///< m/s; default: at rest
  std::vector<float> pressures{};                  ///< Pa, above the air's; default: 0. Only fluid has any
};

inline constexpr std::size_t max_points = std::size_t{1} << 27;

}  // namespace myriad
