#pragma once

#include "myriad/shape.hpp"

namespace myriad {

/// Takes hold of the cloth and the soft bodies in a sphere, and pulls them along as the sphere's centre goes
/// to `target`. It pulls as a critically damped spring of 40 rad/s does, and less towards the sphere's rim.
struct Grip {
  Vec3 center{};        ///< m, where it takes hold
  double radius = 0.1;  ///< m
  Vec3 target{};        ///< m
  std::string body{};   ///< If given, it drags this body as far, at 20 rad/s and with at most 100 m/s^2
};

}  // namespace myriad
