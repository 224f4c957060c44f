#pragma once
// A vertex's rate is a bound on its stiffness over its mass, and so on the square of any frequency.

#include <optional>
#include <span>
#include <vector>

#include "myriad/shape.hpp"

namespace myriad::deformable {

/// What a face adds to the stiffness of each of its vertices, and of each beyond its edges.
struct FaceStiffness {
  float own = 0;
  float wing = 0;
};

struct Softening {
  double rate = 0;             ///< The highest that is left
  std::vector<float> factors;  ///< Of each face's stiffness
  std::vector<float> rates;    ///< The highest that is left among each face's vertices
};

/// Softens faces until no vertex's rate is above `limit`, or far above that of most. `wings` may be empty.
Softening soften(std::span<const Triangle> faces, std::span<const Triangle> wings,
                 std::span<const FaceStiffness> stiffnesses, std::span<const float> masses, double limit);

}  // namespace myriad::deformable
