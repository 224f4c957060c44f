#include <fmt/format.h>
#include <cmath>

#include "geometry/points.hpp"
#include "myriad/error.hpp"
#include "scene/check_values.hpp"

namespace myriad::scene {

void check_points(const Scene& scene, const std::string& key, const Points& points) {
  const std::size_t count = points.positions.size();
  if (count == 0 || count > max_points)
    throw SceneError(key, fmt::format("there must be 1 to {} points, but there are {}", max_points, count));
  for (const auto& [name, size] :
       {std::pair{"velocities", points.velocities.size()}, {"pressures", points.pressures.size()}})
    if (size != 0 && size != count)
      throw SceneError(key, fmt::format("there are {} points, but {} {}", count, size, name));

  const auto require = [&](std::size_t index, const char* what, double value, double limit) {
    if (!(std::abs(value) <= limit))
      throw SceneError(key, fmt::format("point {} has {:g} in its {}, which must be a number within {:g}",
                                        index, value, what, limit));
  };
  const std::vector<std::size_t> axes = axes_of(scene);
  bool any_inside = false;
  for (std::size_t index = 0; index < count; ++index) {
    bool inside = true;
    for (const std::size_t axis : axes) {
      const double at = points.positions[index][axis];
      require(index, "position", at, max_magnitude);
      if (!points.velocities.empty()) require(index, "velocity", points.velocities[index][axis], max_speed);
      inside = inside && at >= scene.domain.min[axis] && at <= scene.domain.max[axis];
    }
    if (!points.pressures.empty()) require(index, "pressure", points.pressures[index], max_magnitude);
    any_inside = any_inside || inside;
  }
  if (any_inside) return;
  const auto [low, high] = geometry::box_around(points);
  throw SceneError(key, fmt::format("no point is in the domain: they reach from ({:.4g}, {:.4g}, {:.4g}) to "
                                    "({:.4g}, {:.4g}, {:.4g}) m. "
                                    "Do they need scale, rotate or translate?",
                                    low[0], low[1], low[2], high[0], high[1], high[2]));
}

}  // namespace myriad::scene
