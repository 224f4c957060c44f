#include <fmt/format.h>
#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "geometry/triangles.hpp"
#include "myriad/error.hpp"
#include "scene/check_values.hpp"

namespace myriad::scene {
namespace {

using geometry::to_glm;
using geometry::to_vec3;

constexpr double max_sheet_vertices = 1 << 25;
constexpr double max_stiffness = 1e15;

void check_body(const Scene& scene, const std::string& key, const Body& body) {
  check_region(scene, key, body.shape);
  check_range(key + ".density", body.density, 1e-6, max_magnitude);
  check_velocity(scene, key + ".velocity", body.velocity);
  check_turn(scene, key + ".spin", body.spin);
  check_range(key + ".friction", body.friction, 0, max_friction);
}

void check_sheet(const Scene& scene, const std::string& key, const Sheet& sheet) {
  check_vector(scene, key + ".corner", sheet.corner);
  check_vector(scene, key + ".u", sheet.u);
  check_vector(scene, key + ".v", sheet.v);
  check_range(key + ".spacing", sheet.spacing, min_length, max_magnitude);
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
  if (solid.spacing) check_range(key + ".spacing", *solid.spacing, min_length, max_magnitude);
  check_velocity(scene, key + ".velocity", solid.velocity);
  check_range(key + ".damping", solid.damping, 0, max_magnitude);
  check_range(key + ".friction", solid.friction, 0, max_friction);
  check_count(key + ".pin", solid.pin.size());
  for (std::size_t i = 0; i < solid.pin.size(); ++i)
    check_corners(scene, fmt::format("{}.pin[{}]", key, i), {solid.pin[i].min, solid.pin[i].max}, true);
}

void check_cloth(const Scene& scene, const std::string& key, const Cloth& cloth) {
  check_deformable(scene, key, cloth);
  if (const auto* sheet = std::get_if<Sheet>(&cloth.shape)) {
    check_sheet(scene, key + ".sheet", *sheet);
    if (cloth.spacing)
      throw SceneError(key + ".spacing", "is for other shapes; a sheet has its own, in sheet.spacing");
  } else {
    check_shape(scene, key, std::get<Shape>(cloth.shape), true);
    check_in_domain(scene, key, std::get<Shape>(cloth.shape));
  }
  check_range(key + ".areal_density", cloth.areal_density, 1e-6, max_magnitude);
  check_positive(key + ".stretch_stiffness", cloth.stretch_stiffness, max_stiffness);
  if (cloth.shear_stiffness) check_range(key + ".shear_stiffness", *cloth.shear_stiffness, 0, max_stiffness);
  check_range(key + ".bend_stiffness", cloth.bend_stiffness, 0, max_magnitude);
  check_velocity(scene, key + ".wind", cloth.wind);
  check_range(key + ".air_density", cloth.air_density, 0, 1e6);
  if (cloth.thickness) check_range(key + ".thickness", *cloth.thickness, min_length, max_magnitude);
}

void check_soft_body(const Scene& scene, const std::string& key, const SoftBody& body) {
  check_deformable(scene, key, body);
  check_region(scene, key, body.shape);
  check_range(key + ".density", body.density, 1e-6, max_magnitude);
  check_positive(key + ".youngs_modulus", body.youngs_modulus, max_stiffness);
  check_range(key + ".poisson_ratio", body.poisson_ratio, 0, 0.499);
}

void check_each(const Scene& scene, const std::string& key, const auto& solids, auto check) {
  check_count(key, solids.size());
  for (std::size_t i = 0; i < solids.size(); ++i) check(scene, fmt::format("{}[{}]", key, i), solids[i]);
}

}  // namespace

void check_free_solids(const Scene& scene) {
  check_each(scene, "bodies", scene.bodies, check_body);
  check_each(scene, "cloths", scene.cloths, check_cloth);
  check_each(scene, "soft_bodies", scene.soft_bodies, check_soft_body);
}

}  // namespace myriad::scene
