#include "render/view.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>

#include "space/records.hpp"

namespace myriad::render {

View frame_domain(const geometry::Grid& grid, double radius, double top_speed, const RenderOptions& options) {
  const bool flat = grid.dimensions() == 2;
  const glm::dvec3 size = grid.far_corner() * grid.cell_size() / grid.reach();
  const glm::dvec3 forward = glm::normalize(flat ? glm::dvec3(0, 1, 0) : glm::dvec3(-0.42, 1, -0.5));
  const glm::dvec3 right = glm::normalize(glm::cross(forward, glm::dvec3(0, 0, 1)));
  const glm::dvec3 up = glm::cross(right, forward);
  const double half_height = flat ? 0.05 : 0.24;  // The tangent of half the field of view
  const double half_width = half_height * options.width / options.height;

  // Each edge of the picture is a plane through the eye; they close in until each touches a corner.
  const auto closest_eye = [&](glm::dvec3 side, double tangent) {
    glm::dvec2 least(INFINITY);
    geometry::CellBox{glm::ivec3(0), glm::ivec3(2)}.for_each([&](glm::ivec3 pick) {
      const glm::dvec3 corner = size * glm::dvec3(pick);
      least = glm::min(
          least, glm::dot(corner, forward) + glm::dvec2(1, -1) * glm::dot(corner, side) / (0.94 * tangent));
    });
    return glm::dvec2(0.94 * tangent * (least.x - least.y) / 2,
                      (least.x + least.y) / 2);  // Along side, and forward
  };
  const glm::dvec2 across = closest_eye(right, half_width);
  const glm::dvec2 upright = closest_eye(up, half_height);
  const glm::dvec3 eye = right * across.x + up * upright.x + forward * std::min(across.y, upright.y);

  return {.eye = eye,
          .right = right * half_width,
          .up = up * half_height,
          .forward = forward,
          .domain = size,
          .near = static_cast<float>(0.01 * glm::distance(eye, size / 2.0)),
          .pixel = static_cast<float>(2 * half_height / options.height),
          .radius = static_cast<float>(radius / grid.reach()),
          .top_speed = static_cast<float>(top_speed > 0 ? top_speed : 1)};
}

gpu::Shader backdrop_shader(int dimensions) {
  return {"render/backdrop.wgsl", geometry::declare_grid() + geometry::Variant{dimensions}.declarations() +
                                      gpu::declare_records<View>()};
}

gpu::Shader solid_shader(int dimensions) {
  return {"render/solid_faces.wgsl", backdrop_shader(dimensions).declarations};
}

gpu::Shader fluid_shader() {
  return {"render/fluid_spheres.wgsl", space::declare_space() + gpu::declare_records<View>()};
}

gpu::Shader plain_shader(const particles::Model& model) {
  return {"render/plain_spheres.wgsl", model.declarations() + gpu::declare_records<View>()};
}

}  // namespace myriad::render
