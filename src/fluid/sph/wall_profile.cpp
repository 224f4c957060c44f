#include "fluid/sph/wall_profile.hpp"

#include <algorithm>
#include <glm/geometric.hpp>

namespace myriad::fluid::sph {

WallProfile WallProfile::of(const Constants& fluid, float spacing, int dimensions) {
  const int sites = static_cast<int>(1 / spacing);
  const int sites_along_y = dimensions == 3 ? sites : 0;
  const geometry::CellBox behind{{-sites, -sites_along_y, 0}, {sites + 1, sites_along_y + 1, sites + 1}};
  WallProfile profile;
  for (std::uint32_t step = steps; step-- > 0;) {
    // |G| = sum V F z, and gamma is its integral from afar.
    glm::vec4& values = profile.values.at(step);
    behind.for_each([&](glm::ivec3 site) {
      const glm::vec3 r =
          glm::vec3(site) * spacing + glm::vec3(0, 0, spacing / 2 + static_cast<float>(step) / steps);
      const float t = std::max(1 - glm::length(r), 0.0F);
      values.y += fluid.gradient_scale * t * t * t * r.z * fluid.support_radius;
    });
    const glm::vec4& farther = profile.values.at(step + 1);
    values.x = farther.x + (values.y + farther.y) / 2 * fluid.support_radius / steps;
  }
  // Half the kernel lies behind a point on the plane.
  const float on_plane = profile.values[0].x;
  for (glm::vec4& values : profile.values) values.x *= 0.5F / on_plane;
  return profile;
}

}  // namespace myriad::fluid::sph
