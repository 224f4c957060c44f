#pragma once

#include <glm/vec3.hpp>

#include "geometry/triangles.hpp"

namespace myriad::deformable {

/// The cells that tile the box round a closed shape, and how much of each the shape fills.
class Lattice {
 public:
  static constexpr double max_cells = 1U << 23U;

  /// The number of cells along each axis, which may be too many to make.
  static glm::dvec3 counts_for(const Box& box, double spacing);

  Lattice(const geometry::Triangles& surface, const Box& box, double spacing);

  bool holds(const glm::dvec3& point) const;
  /// In cells from the least corner.
  glm::dvec3 place_of(const glm::dvec3& point) const { return (point - origin) / cell_size; }
  glm::ivec3 cell_at(const glm::dvec3& point) const;

  /// For any lattice with these counts, x fastest.
  static std::size_t index_in(const glm::ivec3& counts, const glm::ivec3& item);
  static glm::ivec3 item_in(const glm::ivec3& counts, std::size_t index);

  glm::dvec3 origin;
  glm::ivec3 counts;
  glm::dvec3 cell_size;
  std::vector<float> fills;

 private:
  int samples_;  ///< Along an edge of a cell
  std::vector<bool> inside_;
};

}  // namespace myriad::deformable
