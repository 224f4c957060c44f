#include <algorithm>
#include <cmath>
#include <glm/vector_relational.hpp>
#include <numeric>

#include "geometry/scanline.hpp"

namespace myriad::geometry {
namespace {

/// The first of `count` whole numbers that is not below `value`, or `count`.
std::size_t first_from(double value, int count) {
  return static_cast<std::size_t>(std::clamp(std::ceil(value), 0.0, static_cast<double>(count)));
}

/// A cyclic shift keeps windings.
template <class Vector>
Vector with_first(int axis, const Vector& vector) {
  return {vector[axis], vector[(axis + 1) % 3], vector[(axis + 2) % 3]};
}

/// For each ray along x, the change of the winding number before each point, and after the last.
std::vector<std::int16_t> crossings(const Triangles& surface, int axis, const glm::dvec3& first,
                                    const glm::dvec3& step, const glm::ivec3& counts) {
  const std::size_t length = counts.x + 1;
  std::vector<std::int16_t> changes(length * counts.y * counts.z);
  for (const Triangle& face : surface.faces) {
    auto corners = corners_of(surface, face);
    for (glm::dvec3& corner : corners) corner = with_first(axis, (corner - first) / step);
    const auto [bottom, top] = std::minmax({corners[0].z, corners[1].z, corners[2].z});
    for (std::size_t z = first_from(bottom, counts.z); z < first_from(top, counts.z); ++z) {
      const auto span = span_at(corners, static_cast<double>(z));
      if (!span) continue;
      for (std::size_t y = first_from(span->low.y, counts.y); y < first_from(span->high.y, counts.y); ++y) {
        std::int16_t& change =
            changes[(z * counts.y + y) * length + first_from(span->x_at(static_cast<double>(y)), counts.x)];
        change = static_cast<std::int16_t>(change + span->entering);
      }
    }
  }
  return changes;
}

}  // namespace

std::vector<bool> inside_on_lattice(const Triangles& surface, const glm::dvec3& first, const glm::dvec3& step,
                                    const glm::ivec3& counts) {
  using Strides = glm::vec<3, std::size_t>;
  const Strides strides(1, counts.x, static_cast<std::size_t>(counts.x) * counts.y);
  const glm::dvec3 nonzero_step = glm::mix(step, glm::dvec3(1), glm::equal(step, glm::dvec3(0)));
  // A ray that misses the wall at both ends looks like one outside, so inside wins a tie.
  constexpr int for_inside = 3;
  constexpr int for_outside = -2;
  std::vector<std::int8_t> votes(strides.z * counts.z);
  for (int axis = 0; axis < 3; ++axis) {
    const glm::ivec3 size = with_first(axis, counts);
    const Strides stride = with_first(axis, strides);
    const std::vector<std::int16_t> changes = crossings(surface, axis, first, nonzero_step, size);
    const std::int16_t* ray = changes.data();
    for (int z = 0; z < size.z; ++z)
      for (int y = 0; y < size.y; ++y, ray += size.x + 1) {
        const bool through_hole = std::reduce(ray, ray + size.x + 1, 0) != 0;
        if (through_hole) continue;
        int winding = 0;
        for (int x = 0; x < size.x; ++x) {
          winding += ray[x];
          std::int8_t& vote = votes[x * stride.x + y * stride.y + z * stride.z];
          vote = static_cast<std::int8_t>(vote + (winding > 0 ? for_inside : for_outside));
        }
      }
  }
  std::vector<bool> inside(votes.size());
  for (std::size_t point = 0; point < votes.size(); ++point) inside[point] = votes[point] > 0;
  return inside;
}

}  // namespace myriad::geometry
