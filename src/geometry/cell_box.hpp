#pragma once

#include <array>
#include <cstdint>
#include <glm/common.hpp>
#include <glm/vec3.hpp>
#include <glm/vector_relational.hpp>

namespace myriad::geometry {

/// The cells from min up to, but not including, max.
struct CellBox {
  glm::ivec3 min{0};
  glm::ivec3 max{0};

  glm::ivec3 size() const { return max - min; }
  bool empty() const { return glm::any(glm::lessThanEqual(max, min)); }
  /// A double, since a whole domain may have more cells than 64 bits count.
  double volume() const { return empty() ? 0 : static_cast<double>(size().x) * size().y * size().z; }

  CellBox grown(glm::ivec3 by) const { return {min - by, max + by}; }
  CellBox shifted(glm::ivec3 by) const { return {min + by, max + by}; }
  CellBox clipped(const CellBox& to) const { return {glm::max(min, to.min), glm::min(max, to.max)}; }
  bool overlaps(const CellBox& other) const { return !clipped(other).empty(); }

  CellBox joined(const CellBox& other) const {
    if (empty()) return other;
    return other.empty() ? *this : CellBox{glm::min(min, other.min), glm::max(max, other.max)};
  }

  bool contains(glm::ivec3 cell) const {
    return cell.x >= min.x && cell.y >= min.y && cell.z >= min.z && cell.x < max.x && cell.y < max.y &&
           cell.z < max.z;
  }

  int longest_axis() const {
    const int axis = size().y > size().z ? 1 : 2;
    return size().x > size()[axis] ? 0 : axis;
  }

  /// The cells below `at`, and the others. Either part may be empty.
  std::array<CellBox, 2> cut(int axis, int at) const {
    std::array parts{*this, *this};
    parts[0].max[axis] = parts[1].min[axis] = glm::clamp(at, min[axis], max[axis]);
    return parts;
  }

  std::array<CellBox, 2> halves() const {
    const int axis = longest_axis();
    return cut(axis, min[axis] + size()[axis] / 2);
  }

  /// x runs fastest.
  template <class Visit>
  void for_each(Visit visit) const {
    for (int z = min.z; z < max.z; ++z) {
      for (int y = min.y; y < max.y; ++y) {
        for (int x = min.x; x < max.x; ++x) visit(glm::ivec3(x, y, z));
      }
    }
  }

  bool operator==(const CellBox&) const = default;
};

/// Rounds down, for negative cells too.
inline glm::ivec3 floor_divide(glm::ivec3 cells, glm::ivec3 divisor) {
  return {glm::floor(glm::dvec3(cells) / glm::dvec3(divisor))};
}

}  // namespace myriad::geometry
