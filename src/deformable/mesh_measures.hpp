#pragma once

#include <glm/mat3x3.hpp>
#include <span>

#include "geometry/triangles.hpp"

namespace myriad::deformable {

/// The corners, each 4 face + place, that meet at each vertex.
class Fans {
 public:
  explicit Fans(const geometry::Triangles& mesh);

  std::span<const std::uint32_t> around(std::uint32_t vertex) const {
    return std::span(corners_).subspan(firsts_[vertex], firsts_[vertex + 1] - firsts_[vertex]);
  }

 private:
  std::vector<std::uint32_t> firsts_;
  std::vector<std::uint32_t> corners_;
};

/// The vertex `ahead` places after a corner's own.
inline std::uint32_t vertex_after(const geometry::Triangles& mesh, std::uint32_t corner,
                                  std::uint32_t ahead) {
  return mesh.faces[corner / 4].at((corner % 4 + ahead) % 3);
}

/// Edge e lies opposite vertex e, and they run round the face.
glm::dmat3 edges_of(const geometry::Triangles& mesh, std::size_t face);
/// As long as twice the area.
glm::dvec3 normal_of(const geometry::Triangles& mesh, std::size_t face);
double area_of(const geometry::Triangles& mesh);
/// The diagonal of the box round it.
double width_of(const geometry::Triangles& mesh);

/// For each vertex, the radius at which balls round the vertices cover its faces.
std::vector<float> covering_radii(const geometry::Triangles& mesh);

/// The value that this share of them lies below.
float quantile(std::vector<float> values, double share);

/// As floats, with rounding noise below `scale` removed, so that like faces give the same bits.
glm::vec4 snapped(const glm::dvec4& values, double scale);

}  // namespace myriad::deformable
