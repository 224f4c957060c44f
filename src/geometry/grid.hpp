#pragma once

#include <string>
#include <vector>

#include "compute/engine_records.hpp"
#include "geometry/cell_box.hpp"
#include "myriad/scene.hpp"

namespace myriad::geometry {

/// A stored position counts units, 2^22 to a cell, modulo 2^32. Differences between neighbours are exact
/// anywhere in the world, and a nearby cell tells which of the wrapped positions is meant.
inline constexpr std::uint32_t cell_bits = 22;
inline constexpr std::int64_t units_per_cell = std::int64_t{1} << cell_bits;

using Units = glm::vec<3, std::int64_t>;

/// A point that keeps its precision far from the origin.
struct Place {
  gpu::Vec3i cell;
  gpu::Vec3f within;  ///< In [0, 1)

  void describe(gpu::RecordLayout& record) const {
    record.named("Place").field("cell", cell).field("within", within);
  }
};

struct GridRecord {
  gpu::Vec3f stretch;  ///< A cell's size in cell widths: 1, except along a periodic axis
  gpu::Vec3i period;   ///< In cells; 0 where the axis is not periodic

  void describe(gpu::RecordLayout& record) const {
    record.named("Grid").field("stretch", stretch).field("period", period);
  }
};

/// What a solver asks of its cells.
struct CellChoice {
  double width = 0;         ///< m
  int stray = 1;            ///< Cells that a particle may move in one step
  bool may_shrink = false;  ///< Whether a cell may be narrower than `width`, to tile a period
};

/// The one grid of cubic cells that all chunks share. Cell 0 starts at the domain's least corner.
/// In two dimensions it is one cell thick, and every y is 0.
class Grid {
 public:
  /// A cell's width is rounded up so that `spacing` is a whole number of units. Along a periodic axis cells
  /// are stretched until they tile the period.
  Grid(const Domain& domain, int dimensions, double spacing, const CellChoice& cell);

  int dimensions() const { return dimensions_; }
  /// 1 along each axis that exists, else 0.
  glm::ivec3 axes() const { return {1, dimensions_ == 3 ? 1 : 0, 1}; }
  /// Particles that a chunk holds are never more cells than this outside it.
  glm::ivec3 stray() const { return stray_ * axes(); }
  double cell_width() const { return cell_width_; }
  const glm::dvec3& cell_size() const { return cell_size_; }
  glm::dvec3 to_cell_widths(const glm::dvec3& cells) const { return cells * cell_size_ / cell_width_; }
  CellBox cells() const { return {glm::ivec3(0), cell_counts_}; }
  /// The domain's greatest corner, in cells.
  const glm::dvec3& far_corner() const { return far_corner_; }
  const glm::ivec3& period() const { return period_; }
  bool periodic() const { return period_ != glm::ivec3(0); }

  /// A vector of the scene, without its y in two dimensions.
  glm::dvec3 flatten(const Vec3& vector) const;
  glm::dvec3 to_cells(const Vec3& point) const;
  /// Those of the grid that a box overlaps.
  CellBox cells_under(const Box& box) const;
  Vec3 to_metres(const glm::dvec3& cells) const;
  Vec3 to_metres(const Units& units) const {
    return to_metres(glm::dvec3(units) / static_cast<double>(units_per_cell));
  }

  /// What a stored position means, given a cell less than 1024 cells before it. A periodic image is
  /// brought into the domain.
  Units unwrap(const glm::uvec3& position, const glm::ivec3& origin) const;

  /// Every shift by whole periods, zero included, after which `moved` overlaps `target`.
  std::vector<glm::ivec3> shifts_onto(const CellBox& moved, const CellBox& target) const;

  GridRecord record() const;

 private:
  int dimensions_;
  int stray_;
  double cell_width_;
  glm::dvec3 origin_;
  glm::dvec3 cell_size_;
  glm::dvec3 far_corner_{0};
  glm::ivec3 cell_counts_{1};
  glm::ivec3 period_{0};
};

/// The scene's seed as shaders take it.
inline std::uint32_t folded_seed(const Simulation& simulation) {
  return static_cast<std::uint32_t>(simulation.seed * 0x9E3779B97F4A7C15U >> 32U);
}

/// Rounded to the nearest unit.
Place to_place(const glm::dvec3& cells);

/// What "geometry/grid.wgsl" needs.
std::string declare_grid();

}  // namespace myriad::geometry
