#include "geometry/triangles.hpp"

#include <glm/geometric.hpp>
#include <map>
#include <numbers>
#include <utility>

#include "geometry/edges.hpp"
#include "geometry/winding.hpp"

namespace myriad::geometry {
namespace {

Triangles rectangle(const Box& box, int normal) {
  Triangles surface{std::vector(4, to_glm(box.min)), {{0, 1, 3}, {0, 3, 2}}};
  const int u = (normal + 1) % 3;
  const int v = (normal + 2) % 3;
  surface.vertices[1][u] = surface.vertices[3][u] = box.max[u];
  surface.vertices[2][v] = surface.vertices[3][v] = box.max[v];
  return surface;
}

Triangles surface_of(const Box& box) {
  for (int axis = 0; axis < 3; ++axis)
    if (box.min[axis] == box.max[axis]) return rectangle(box, axis);
  Triangles surface;
  for (const double z : {box.min[2], box.max[2]})
    for (const double y : {box.min[1], box.max[1]})
      for (const double x : {box.min[0], box.max[0]}) surface.vertices.emplace_back(x, y, z);
  for (std::uint32_t axis = 0; axis < 3; ++axis) {
    const std::uint32_t far = 1U << axis;
    const std::uint32_t u = 1U << (axis + 1) % 3;
    const std::uint32_t v = 1U << (axis + 2) % 3;
    surface.faces.insert(surface.faces.end(),
                         {{0, u + v, u}, {0, v, u + v}, {far, far + u, 7}, {far, 7, far + v}});
  }
  return surface;
}

Triangles icosahedron() {
  Triangles surface;
  for (int axis = 0; axis < 3; ++axis)
    for (const double narrow : {-1.0, 1.0})
      for (const double wide : {-std::numbers::phi, std::numbers::phi}) {
        glm::dvec3& vertex = surface.vertices.emplace_back(0);
        vertex[axis] = narrow;
        vertex[(axis + 1) % 3] = wide;
      }
  // Its edges are 2 long, and the next distance between vertices is 3.2.
  const auto joined = [&](std::uint32_t a, std::uint32_t b) {
    return glm::distance(surface.vertices[a], surface.vertices[b]) < 3;
  };
  for (std::uint32_t a = 0; a < 12; ++a)
    for (std::uint32_t b = 0; b < a; ++b)
      for (std::uint32_t c = 0; c < b; ++c)
        if (joined(a, b) && joined(b, c) && joined(c, a)) surface.faces.push_back({a, b, c});
  wind_outwards(surface);
  return surface;
}

/// 5120 faces, which hold 99.8% of the volume.
Triangles surface_of(const Sphere& sphere) {
  Triangles surface = icosahedron();
  for (int level = 0; level < 4; ++level) {
    std::map<std::uint64_t, std::uint32_t> midpoints;
    const auto midpoint = [&](std::uint32_t a, std::uint32_t b) {
      const auto [found, is_new] =
          midpoints.try_emplace(edge_key(a, b), static_cast<std::uint32_t>(surface.vertices.size()));
      if (is_new)
        surface.vertices.push_back(glm::normalize(surface.vertices[a]) + glm::normalize(surface.vertices[b]));
      return found->second;
    };
    for (const auto& [a, b, c] : std::exchange(surface.faces, {})) {
      const auto [ab, bc, ca] = Triangle{midpoint(a, b), midpoint(b, c), midpoint(c, a)};
      surface.faces.insert(surface.faces.end(), {{a, ab, ca}, {b, bc, ab}, {c, ca, bc}, {ab, bc, ca}});
    }
  }
  for (glm::dvec3& vertex : surface.vertices)
    vertex = to_glm(sphere.center) + sphere.radius * glm::normalize(vertex);
  return surface;
}

Triangles surface_of(const Mesh& mesh) {
  Triangles surface{placed_vertices(mesh), mesh.data->triangles};
  const bool mirrored = mesh.scale[0] * mesh.scale[1] * mesh.scale[2] < 0;
  if (mirrored)
    for (Triangle& face : surface.faces) std::swap(face[1], face[2]);
  wind_outwards(surface);
  return surface;
}

}  // namespace

Triangles triangles_of(const Shape& shape) {
  return std::visit([](const auto& alternative) { return surface_of(alternative); }, shape);
}

}  // namespace myriad::geometry
