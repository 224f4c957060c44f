// Sums over the signed tetrahedra between a point and each face: Blow and Binstock 2004.

#include <glm/matrix.hpp>
#include <unordered_map>

#include "geometry/edges.hpp"

namespace myriad::geometry {
namespace {

/// The integrals of 1, r and r r^T, with r from `origin`.
struct Moments {
  glm::dvec3 origin{0};
  double volume = 0;
  glm::dvec3 first{0};
  glm::dmat3 second{0};

  void add_face(glm::dvec3 a, glm::dvec3 b, glm::dvec3 c) {
    a -= origin;
    b -= origin;
    c -= origin;
    const double part = glm::dot(a, glm::cross(b, c)) / 6;
    const glm::dvec3 sum = a + b + c;
    volume += part;
    first += part / 4 * sum;
    for (const glm::dvec3& r : {a, b, c, sum}) second += part / 20 * glm::outerProduct(r, r);
  }
};

/// The half-edges that no opposite one cancels, by hole.
std::vector<std::vector<HalfEdge>> rims_of(const Triangles& surface) {
  std::vector<std::uint32_t> parents(surface.vertices.size());
  std::iota(parents.begin(), parents.end(), 0U);
  const auto root = [&](std::uint32_t vertex) {
    while (parents[vertex] != vertex) vertex = parents[vertex] = parents[parents[vertex]];
    return vertex;
  };
  std::vector<HalfEdge> open;
  for_each_edge(surface, [&](std::span<const HalfEdge> halves) {
    const HalfEdge one = halves.front();
    int surplus = 0;
    for (const HalfEdge& half : halves) surplus += half.from == one.from ? 1 : -1;
    if (surplus == 0) return;
    open.insert(open.end(), std::abs(surplus), surplus > 0 ? one : HalfEdge{one.to, one.from});
    parents[root(one.from)] = root(one.to);
  });
  std::vector<std::vector<HalfEdge>> rims;
  std::unordered_map<std::uint32_t, std::size_t> places;
  for (const HalfEdge& half : open) {
    const auto [found, is_new] = places.try_emplace(root(half.from), rims.size());
    if (is_new) rims.emplace_back();
    rims[found->second].push_back(half);
  }
  return rims;
}

/// A fan from the middle of each rim. A ribbon's caps stay in the planes of its ends.
void add_caps(Moments& moments, const Triangles& surface) {
  const double half_depth = std::abs(surface.vertices.front().y);
  const bool is_ribbon = std::ranges::all_of(
      surface.vertices, [&](const glm::dvec3& at) { return std::abs(at.y) == half_depth; });
  for (const std::vector<HalfEdge>& rim : rims_of(surface)) {
    glm::dvec3 middle(0);
    for (const HalfEdge& half : rim) middle += surface.vertices[half.from] / static_cast<double>(rim.size());
    const auto apex = [&](const glm::dvec3& at) {
      return glm::dvec3(middle.x, is_ribbon ? at.y : middle.y, middle.z);
    };
    for (const HalfEdge& half : rim) {
      const glm::dvec3& from = surface.vertices[half.from];
      const glm::dvec3& to = surface.vertices[half.to];
      moments.add_face(to, from, apex(from));
      moments.add_face(to, apex(from), apex(to));
    }
  }
}

}  // namespace

MassProperties mass_properties_of(const Triangles& surface) {
  if (surface.faces.empty()) return {};
  Moments bare;
  for (const glm::dvec3& vertex : surface.vertices) bare.origin += vertex;
  bare.origin /= static_cast<double>(surface.vertices.size());
  for (const auto& [a, b, c] : surface.faces)
    bare.add_face(surface.vertices[a], surface.vertices[b], surface.vertices[c]);
  Moments capped = bare;
  add_caps(capped, surface);
  // Patches with cracks between them enclose a space together, which a cap on each would cut off.
  const Moments& moments = capped.volume >= bare.volume ? capped : bare;
  if (moments.volume <= 0) return {.centre = moments.origin};

  const glm::dvec3 offset = moments.first / moments.volume;
  const glm::dmat3 spread = moments.second - moments.volume * glm::outerProduct(offset, offset);
  return {moments.volume, moments.origin + offset,
          glm::dmat3(spread[0][0] + spread[1][1] + spread[2][2]) - spread};
}

}  // namespace myriad::geometry
