#pragma once

#include "support/worlds.hpp"

namespace myriad::test {

inline Box cube_at(const Vec3& centre, double edge) {
  const glm::dvec3 middle = to_vector(centre);
  return {{middle.x - edge / 2, middle.y - edge / 2, middle.z - edge / 2},
          {middle.x + edge / 2, middle.y + edge / 2, middle.z + edge / 2}};
}

/// A room 4 m wide whose floor is at 0. Bodies with no mass or density are of wood.
inline Scene hall_with(std::vector<Body> bodies, double half_width = 2) {
  Scene scene{
      .simulation = {.duration = 1},
      .domain = {.min = {-half_width, -half_width, 0}, .max = {half_width, half_width, 2 * half_width}},
      .bodies = std::move(bodies)};
  for (Body& body : scene.bodies)
    if (body.density == 0 && !body.mass) body.density = 500;
  return scene;
}

inline std::vector<BodyState> bodies_after(const Scene& scene, double time) {
  World world(Device(), scene);
  world.advance_to(time);
  return world.read_bodies();
}

inline double speed_of(const BodyState& body) {
  return glm::length(to_vector(body.velocity));
}

}  // namespace myriad::test
