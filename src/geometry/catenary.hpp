#pragma once

#include <glm/vec3.hpp>
#include <vector>

namespace myriad::geometry {

/// Equal springs, with a weight where two meet.
struct Chain {
  int segments;
  double length;      ///< m, of each under no tension
  double stiffness;   ///< N; EA
  glm::dvec3 weight;  ///< N
};

/// Where its nodes hang at rest, from the first at the origin to the last at `span`. It is straight if it has
/// no weight.
std::vector<glm::dvec3> hanging_shape(const Chain& chain, const glm::dvec3& span);

}  // namespace myriad::geometry
