#include "geometry/points.hpp"

#include <algorithm>
#include <cmath>

namespace myriad::geometry {

Box box_around(const Points& points) {
  Box box{points.positions.front(), points.positions.front()};
  for (const Vec3& at : points.positions)
    box = {to_vec3(glm::min(to_glm(box.min), to_glm(at))), to_vec3(glm::max(to_glm(box.max), to_glm(at)))};
  return box;
}

double top_speed(const Points& points) {
  float highest = 0;
  for (const auto& [x, y, z] : points.velocities) highest = std::max(highest, std::hypot(x, y, z));
  return highest;
}

}  // namespace myriad::geometry
