#include "rigid/features.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>

#include "geometry/edges.hpp"

namespace myriad::rigid {
namespace {

constexpr std::size_t most_hull_vertices = 64;
constexpr std::size_t most_face_corners = 15;  // With their count, they fill a row

glm::dvec3 normal_of(const geometry::Triangles& surface, std::uint32_t face) {
  const auto& [a, b, c] = surface.faces[face];
  const glm::dvec3 across =
      glm::cross(surface.vertices[b] - surface.vertices[a], surface.vertices[c] - surface.vertices[a]);
  return across / std::max(glm::length(across), 1e-300);
}

/// Those of the points that lie in a plane, in their order round it.
std::vector<std::uint8_t> corners_in(const std::vector<glm::dvec3>& points, const glm::dvec4& plane,
                                     double tolerance) {
  const glm::dvec3 normal(plane);
  std::vector<std::uint8_t> corners;
  glm::dvec3 middle(0);
  for (std::size_t point = 0; point < points.size(); ++point) {
    if (std::abs(glm::dot(points[point], normal) - plane.w) > tolerance) continue;
    corners.push_back(static_cast<std::uint8_t>(point));
    middle += points[point];
  }
  middle /= static_cast<double>(corners.size());
  const glm::dvec3 first = points[corners.front()] - middle;
  std::ranges::sort(corners, {}, [&](std::uint8_t corner) {
    const glm::dvec3 arm = points[corner] - middle;
    return std::atan2(glm::dot(glm::cross(first, arm), normal), glm::dot(first, arm));
  });
  return corners;
}

bool is_convex_polygon(const std::vector<glm::dvec3>& points, const std::vector<std::uint8_t>& corners,
                       const glm::dvec3& normal, double tolerance) {
  for (std::size_t index = 0; index < corners.size(); ++index) {
    const auto corner = [&](std::size_t ahead) { return points[corners[(index + ahead) % corners.size()]]; };
    const glm::dvec3 edge = corner(1) - corner(0);
    if (glm::dot(glm::cross(edge, corner(2) - corner(1)), normal) < -tolerance * glm::length(edge))
      return false;
  }
  return true;
}

}  // namespace

std::optional<Hull> hull_of(const geometry::Triangles& surface, const glm::dvec3& centre) {
  if (surface.vertices.size() > most_hull_vertices || geometry::count_open_edges(surface) > 0)
    return std::nullopt;
  Hull hull{
      .rows = {}, .vertices = static_cast<std::uint32_t>(surface.vertices.size()), .inner_radius = HUGE_VAL};
  std::vector<glm::dvec3> points;
  double tolerance = 0;
  for (const glm::dvec3& vertex : surface.vertices) {
    hull.rows.push_back(gpu::row_of({points.emplace_back(vertex - centre), 0}));
    tolerance = std::max(tolerance, 1e-4 * glm::length(points.back()));
  }
  std::vector<glm::dvec3> normals;
  for (std::uint32_t face = 0; face < surface.faces.size(); ++face) {
    const glm::dvec3 normal = normal_of(surface, face);
    const glm::dvec4 plane(normal, glm::dot(normal, points[surface.faces[face][0]]));
    const auto lies_outside = [&](const glm::dvec3& point) {
      return glm::dot(point, normal) > plane.w + tolerance;
    };
    if (std::ranges::any_of(points, lies_outside)) return std::nullopt;
    if (std::ranges::any_of(normals,
                            [&](const glm::dvec3& known) { return glm::distance(known, normal) < 1e-4; }))
      continue;
    normals.push_back(normal);
    std::vector<std::uint8_t> corners = corners_in(points, plane, tolerance);
    if (corners.size() > most_face_corners || !is_convex_polygon(points, corners, normal, tolerance))
      return std::nullopt;
    std::array<std::uint8_t, sizeof(gpu::Row)> bytes{};
    std::ranges::copy(corners, bytes.begin());
    bytes.back() = static_cast<std::uint8_t>(corners.size());
    hull.rows.insert(hull.rows.end(), {gpu::row_of(plane), std::bit_cast<gpu::Row>(bytes)});
    hull.inner_radius = std::clamp(plane.w, 0.0, hull.inner_radius);
  }
  hull.faces = normals.size();
  return hull;
}

std::vector<gpu::Row> bends_of(const geometry::Triangles& surface) {
  constexpr float free_edge = 2;
  std::vector<gpu::Row> rows(surface.faces.size(), gpu::row_of(glm::vec4(free_edge)));
  geometry::for_each_edge(surface, [&](std::span<const geometry::HalfEdge> halves) {
    if (halves.size() != 2 || halves[0].from == halves[1].from) return;
    const glm::dvec3 one = normal_of(surface, halves[0].face);
    const glm::dvec3 other = normal_of(surface, halves[1].face);
    const glm::dvec3 along =
        glm::normalize(surface.vertices[halves[0].to] - surface.vertices[halves[0].from]);
    const double sine = glm::dot(glm::cross(one, other), along);
    const auto bend = static_cast<float>(glm::dot(one, other) > 0 ? sine : std::copysign(1, sine));
    for (const geometry::HalfEdge& half : halves) {
      const Triangle& face = surface.faces[half.face];
      rows[half.face][static_cast<int>(std::ranges::find(face, half.from) - face.begin())] =
          std::bit_cast<std::uint32_t>(bend);
    }
  });
  return rows;
}

}  // namespace myriad::rigid
