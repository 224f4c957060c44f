#include "geometry/grid.hpp"

#include <algorithm>
#include <cmath>

#include "gpu/shader.hpp"

namespace myriad::geometry {
namespace {

constexpr auto units = static_cast<double>(units_per_cell);

}  // namespace

Grid::Grid(const Domain& domain, int dimensions, double spacing, const CellChoice& cell)
    : dimensions_(dimensions),
      stray_(cell.stray),
      cell_width_(spacing * units / std::floor(units * spacing / cell.width)),
      origin_(flatten(domain.min)),
      cell_size_(cell_width_) {
  const glm::dvec3 extent = flatten(domain.max) - origin_;
  for (int axis = 0; axis < 3; ++axis) {
    if (axes()[axis] == 0) continue;
    if (domain.periodic.at(axis)) {
      period_[axis] = std::max(1, static_cast<int>(extent[axis] / cell_width_ + (cell.may_shrink ? 0.5 : 0)));
      cell_size_[axis] = extent[axis] / period_[axis];
      far_corner_[axis] = period_[axis];
    } else {
      far_corner_[axis] = extent[axis] / cell_width_;
    }
    cell_counts_[axis] = static_cast<int>(std::ceil(far_corner_[axis]));
  }
}

glm::dvec3 Grid::flatten(const Vec3& vector) const {
  return {vector[0], dimensions_ == 3 ? vector[1] : 0, vector[2]};
}

glm::dvec3 Grid::to_cells(const Vec3& point) const {
  return (flatten(point) - origin_) / cell_size_;
}

CellBox Grid::cells_under(const Box& box) const {
  const auto to_cell = [&](const Vec3& point) {
    return glm::ivec3(glm::floor(glm::clamp(to_cells(point), glm::dvec3(-1), glm::dvec3(cell_counts_))));
  };
  return cells().clipped({to_cell(box.min), to_cell(box.max) + 1});
}

Vec3 Grid::to_metres(const glm::dvec3& cells) const {
  const glm::dvec3 point = origin_ + cells * cell_size_;
  return {point.x, point.y, point.z};
}

Units Grid::unwrap(const glm::uvec3& position, const glm::ivec3& origin) const {
  Units unwrapped = Units(origin) * units_per_cell + Units(position - (glm::uvec3(origin) << cell_bits));
  for (int axis = 0; axis < 3; ++axis) {
    const std::int64_t period = period_[axis] * units_per_cell;
    if (period != 0) unwrapped[axis] = (unwrapped[axis] % period + period) % period;
  }
  return unwrapped;
}

std::vector<glm::ivec3> Grid::shifts_onto(const CellBox& moved, const CellBox& target) const {
  CellBox laps{glm::ivec3(0), glm::ivec3(1)};
  for (int axis = 0; axis < 3; ++axis) {
    if (period_[axis] == 0) continue;
    const double period = period_[axis];
    laps.min[axis] = static_cast<int>(std::floor((target.min[axis] - moved.max[axis]) / period)) + 1;
    laps.max[axis] = static_cast<int>(std::ceil((target.max[axis] - moved.min[axis]) / period));
  }
  std::vector<glm::ivec3> shifts;
  laps.for_each([&](glm::ivec3 lap) {
    if (moved.shifted(lap * period_).overlaps(target)) shifts.push_back(lap * period_);
  });
  return shifts;
}

GridRecord Grid::record() const {
  return {cell_size_ / cell_width_, period_};
}

Place to_place(const glm::dvec3& cells) {
  const glm::dvec3 rounded = glm::round(cells * units) / units;
  return {glm::floor(rounded), glm::fract(rounded)};
}

std::string declare_grid() {
  return gpu::declare_constant("CELL_BITS", cell_bits) + gpu::declare_records<Place, GridRecord>();
}

}  // namespace myriad::geometry
