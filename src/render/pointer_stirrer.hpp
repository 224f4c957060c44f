#pragma once

#include <glm/vec3.hpp>

#include "myriad/export.hpp"
#include "myriad/renderer.hpp"

namespace myriad::render {

/// A stirrer that chases the pointer in simulated time, so that a gesture does the same on a slow GPU as on a
/// fast one. It keeps to the plane that faces the camera. Pixels count from the picture's top left corner.
class MYRIAD_INTERNAL_API PointerStirrer {
 public:
  /// Dips into what the pixel shows.
  PointerStirrer(const World& world, const Renderer& renderer, double x, double y);

  void aim(const Ray& ray);
  Stirrer stirrer() const;
  void follow(double seconds);

 private:
  glm::dvec3 velocity() const;

  glm::dvec3 normal_;
  glm::dvec3 centre_;
  glm::dvec3 goal_;
  double radius_ = 0;     ///< m
  double top_speed_ = 0;  ///< m/s
};

}  // namespace myriad::render
