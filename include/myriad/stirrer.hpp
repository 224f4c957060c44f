#pragma once

#include "myriad/shape.hpp"

namespace myriad {

/// A sphere that drags the fluid and the plain particles in it towards one velocity:
///   dv/dt = rate (1 - r^2 / radius^2) (velocity - v), at a distance r from its centre.
/// It is no obstacle, does not move by itself, and does not act on solids.
struct Stirrer {
  Vec3 center{};        ///< m
  double radius = 0.1;  ///< m
  /// m/s. So that the water is never crushed, the fluid feels at most a tenth of its sound speed.
  Vec3 velocity{};
  /// 1/s. Likewise the fluid feels at most its sound speed over the sphere's diameter.
  double rate = 40;
};

}  // namespace myriad
