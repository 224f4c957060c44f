#include <fmt/format.h>
#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "geometry/triangles.hpp"
#include "myriad/error.hpp"
#include "scene/check_values.hpp"
#include "scene/key_table.hpp"

namespace myriad::scene {
namespace {

using geometry::to_glm;
using geometry::to_vec3;

constexpr double max_sheet_vertices = 1 << 25;

void check_sheet(const Scene& scene, const std::string& key, const Sheet& sheet) {
  check_keys(scene, key, table_of(sheet));
  const glm::dvec3 u = to_glm(sheet.u);
  const glm::dvec3 v = to_glm(sheet.v);
  if (glm::length(glm::cross(u, v)) <= 1e-6 * glm::length(u) * glm::length(v))
    throw SceneError(key, "has no area: u and v must not be zero or parallel");
  const auto along = [&](const glm::dvec3& side) {
    return std::max(std::round(glm::length(side) / sheet.spacing), 1.0) + 1;
  };
  if (const double vertices = along(u) * along(v); vertices > max_sheet_vertices)
    throw SceneError(key + ".spacing", fmt::format("makes {:.0f} vertices, and the limit is {:.0f}", vertices,
                                                   max_sheet_vertices));
  const glm::dvec3 low = to_glm(sheet.corner) + glm::min(u, 0.0) + glm::min(v, 0.0);
  const glm::dvec3 high = low + glm::abs(u) + glm::abs(v);
  if (!touches_domain(scene, {to_vec3(low), to_vec3(high)}))
    throw SceneError(key, "lies wholly outside the domain");
}

/// What cloths and soft bodies share.
void check_deformable(const Scene& scene, const std::string& key, const auto& solid) {
  if (scene.simulation.dimensions == 2)
    throw SceneError(key, "cloths and soft bodies need simulation.dimensions = 3");
  if (std::ranges::count(scene.domain.periodic, true) > 0)
    throw SceneError(key, "cloths and soft bodies cannot be in a domain with periodic axes");
  for (std::size_t i = 0; i < solid.pin.size(); ++i)
    check_corners(scene, fmt::format("{}.pin[{}]", key, i), {solid.pin[i].min, solid.pin[i].max}, true);
}

void check_cloth(const Scene& scene, const std::string& key, const Cloth& cloth) {
  check_deformable(scene, key, cloth);
  for (std::size_t i = 0; i < cloth.seams.size(); ++i)
    if (const auto& [from, to] = cloth.seams[i]; from.size() != to.size())
      throw SceneError(
          fmt::format("{}.seams[{}]", key, i),
          fmt::format("sews {} vertices to {}; the two lists must be equally long", from.size(), to.size()));
  if (const auto* sheet = std::get_if<Sheet>(&cloth.shape)) {
    check_sheet(scene, key + ".sheet", *sheet);
    if (cloth.spacing)
      throw SceneError(key + ".spacing", "is for other shapes; a sheet has its own, in sheet.spacing");
  } else {
    check_shape(scene, key, std::get<Shape>(cloth.shape), true);
    check_in_domain(scene, key, std::get<Shape>(cloth.shape));
  }
}

void check_soft_body(const Scene& scene, const std::string& key, const SoftBody& body) {
  check_deformable(scene, key, body);
  check_region(scene, key, body.shape);
}

void check_each(const Scene& scene, const std::string& key, const auto& solids, auto check) {
  for (std::size_t i = 0; i < solids.size(); ++i) check(scene, fmt::format("{}[{}]", key, i), solids[i]);
}

}  // namespace

void check_free_solids(const Scene& scene) {
  check_bodies(scene);
  check_ropes(scene);
  check_each(scene, "cloths", scene.cloths, check_cloth);
  check_each(scene, "soft_bodies", scene.soft_bodies, check_soft_body);
}

}  // namespace myriad::scene
