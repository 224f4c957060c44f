#include "geometry/rod.hpp"

#include <cmath>
#include <glm/geometric.hpp>
#include <numbers>

#include "myriad/error.hpp"

namespace myriad {
namespace {

// The triangles then enclose all but 0.3 to 0.7% of the volume.
constexpr std::uint32_t sectors = 48;
constexpr int rings_in_a_round_end = 12;

Mesh mesh_of(const Rod& rod, RodEnds ends) {
  using geometry::to_glm;
  const double length = glm::distance(to_glm(rod.from), to_glm(rod.to));
  if (!std::isfinite(length + rod.radius) || length == 0 || rod.radius <= 0)
    throw InputError("needs a radius above 0, and two different points");
  const glm::dmat3 axes = geometry::axes_round((to_glm(rod.to) - to_glm(rod.from)) / length);
  const int rings = ends == RodEnds::round ? rings_in_a_round_end : 1;
  const double bulge = ends == RodEnds::round ? rod.radius : 0;
  MeshData data{.rod = std::pair(rod, ends)};
  const auto add = [&](const glm::dvec3& own) {
    data.vertices.push_back(geometry::to_vec3(to_glm(rod.from) + axes * own));
  };
  for (int ring = 0; ring < 2 * rings; ++ring) {
    const double latitude = std::numbers::pi / 2 * (ring < rings ? ring - rings + 1 : ring - rings) / rings;
    for (std::uint32_t sector = 0; sector < sectors; ++sector) {
      const double longitude = 2 * std::numbers::pi * sector / sectors;
      const glm::dvec2 outward =
          rod.radius * std::cos(latitude) * glm::dvec2(std::cos(longitude), std::sin(longitude));
      add({outward, (ring < rings ? 0 : length) + bulge * std::sin(latitude)});
    }
  }
  const auto first_pole = static_cast<std::uint32_t>(data.vertices.size());
  add({0, 0, -bulge});
  add({0, 0, length + bulge});
  for (std::uint32_t vertex = 0; vertex < first_pole; ++vertex) {
    const std::uint32_t next = vertex / sectors * sectors + (vertex + 1) % sectors;
    if (vertex < sectors) data.triangles.push_back({next, vertex, first_pole});
    if (vertex + sectors >= first_pole) {
      data.triangles.push_back({vertex, next, first_pole + 1});
    } else {
      data.triangles.insert(data.triangles.end(),
                            {{vertex, next, next + sectors}, {vertex, next + sectors, vertex + sectors}});
    }
  }
  return {std::make_shared<const MeshData>(std::move(data))};
}

}  // namespace

Mesh cylinder(const Rod& rod) {
  return mesh_of(rod, RodEnds::flat);
}

Mesh capsule(const Rod& rod) {
  return mesh_of(rod, RodEnds::round);
}

glm::dmat3 geometry::axes_round(const glm::dvec3& direction) {
  const glm::dvec3 first = glm::normalize(
      glm::cross(std::abs(direction.y) < 0.7 ? glm::dvec3(0, 1, 0) : glm::dvec3(0, 0, 1), direction));
  return {first, glm::cross(direction, first), direction};
}

std::optional<std::pair<Rod, RodEnds>> geometry::placed_rod(const Shape& shape) {
  const auto* mesh = std::get_if<Mesh>(&shape);
  if (mesh == nullptr) return std::nullopt;
  const auto& exact = mesh->data->rod;
  const glm::dvec3 scale = glm::abs(to_glm(mesh->scale));
  if (!exact || scale != glm::dvec3(scale.x)) return std::nullopt;
  const auto place = [&](const Vec3& point) {
    return to_vec3(placement_of(*mesh) * glm::dvec4(to_glm(point), 1));
  };
  return std::pair(Rod{place(exact->first.from), place(exact->first.to), scale.x * exact->first.radius},
                   exact->second);
}

}  // namespace myriad
