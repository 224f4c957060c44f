#include "deformable/collision_proxies.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>

#include "deformable/mesh_measures.hpp"

namespace myriad::deformable {
namespace {

constexpr double proxy_radius_per_cover = 1.1;
// A ball would round an edge or a corner off, so there it is smaller.
constexpr double sharp_cosine = 0.8;
constexpr double sharp_share = 0.3;

glm::dvec3 direction(const glm::dvec3& vector) {
  return vector / std::max(glm::length(vector), 1e-300);
}

// The way out at a vertex, so long that it rises by 1 above each of its faces, or as nearly as makes sense.
glm::dvec3 mitre_at(const geometry::Triangles& skin, std::span<const std::uint32_t> fan) {
  glm::dvec3 sum(0);
  for (const std::uint32_t corner : fan) {
    const auto spoke = [&](std::uint32_t ahead) {
      return direction(skin.vertices[vertex_after(skin, corner, ahead)] -
                       skin.vertices[vertex_after(skin, corner, 0)]);
    };
    sum += std::acos(std::clamp(glm::dot(spoke(1), spoke(2)), -1.0, 1.0)) *
           direction(normal_of(skin, corner / 4));
  }
  const glm::dvec3 normal = direction(sum);
  double cosine = 1;
  for (const std::uint32_t corner : fan)
    cosine = std::min(cosine, glm::dot(normal, direction(normal_of(skin, corner / 4))));
  return normal / std::max(cosine, 0.5);
}

// The greatest radius at which a vertex's proxy stands out of no face of its neighbours by more than `slack`.
double room_at(const geometry::Triangles& skin, const Fans& fans, std::uint32_t vertex,
               const glm::dvec3& mitre, double slack) {
  double room = HUGE_VAL;
  for (const std::uint32_t own : fans.around(vertex)) {
    const std::uint32_t neighbour = vertex_after(skin, own, 1);
    for (const std::uint32_t corner : fans.around(neighbour)) {
      const glm::dvec3 normal = direction(normal_of(skin, corner / 4));
      const double depth = slack + glm::dot(skin.vertices[neighbour] - skin.vertices[vertex], normal);
      const double rise = 1 - glm::dot(mitre, normal);
      if (depth > 0 && rise > 0) room = std::min(room, depth / rise);
    }
  }
  return room;
}

}  // namespace

std::vector<CollisionProxy> proxies_under(const geometry::Triangles& skin, const Lattice& lattice) {
  const Fans fans(skin);
  const std::vector<float> covers = covering_radii(skin);
  const double least = glm::length(lattice.cell_size) / 32;
  std::vector<CollisionProxy> proxies;
  proxies.reserve(covers.size());
  for (std::uint32_t vertex = 0; vertex < covers.size(); ++vertex) {
    const glm::dvec3 mitre = mitre_at(skin, fans.around(vertex));
    const glm::dvec3& point = skin.vertices[vertex];
    double radius =
        proxy_radius_per_cover * covers[vertex] * (glm::length(mitre) * sharp_cosine > 1 ? sharp_share : 1);
    radius = std::min(radius, room_at(skin, fans, vertex, mitre, least / 10));
    while (radius > 2 * least && !lattice.holds(point - 1.9 * radius * mitre)) radius *= 0.7;
    radius = std::max(radius, least);
    proxies.push_back({point - radius * mitre, radius});
  }
  return proxies;
}

}  // namespace myriad::deformable
