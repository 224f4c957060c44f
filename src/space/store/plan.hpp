#pragma once

#include <optional>
#include <vector>

#include "space/store/records.hpp"

namespace myriad::space {

/// At most `count` particles lie somewhere in `cells`.
struct Bin {
  CellBox cells;
  std::uint64_t count = 0;
};
using Histogram = std::vector<Bin>;

/// Joins the bins that begin in each cube of 2^bits cells.
Histogram clusters_of(const Histogram& bins, int bits);

/// Cells in any of which particles may be born, though only so many in one step.
struct BirthRegion {
  CellBox cells;
  glm::dvec3 margin{0};  ///< Cells; a box gets at most what would fill one that is so much larger
  double per_cell = 0;
  double most = 0;

  double most_in(const CellBox& box) const;
};

/// The most particles that one step may add.
struct Newborns {
  Histogram bins{};
  std::vector<BirthRegion> regions{};

  bool empty() const { return bins.empty() && regions.empty(); }
};

/// How large chunks may be, and how finely they are fitted.
struct ChunkLimits {
  static constexpr std::size_t max_chunks = 8192;

  /// For chunks that the binding limit alone bounds, or else `max_particles` too.
  static ChunkLimits from(std::uint64_t binding_bytes, const TableShape& table, double particles_per_cell,
                          int dimensions, std::uint64_t max_particles = ~std::uint64_t{0});

  /// Whether a chunk may own the box, if its particles fit.
  bool allow(const geometry::Grid& grid, const CellBox& box) const;

  std::uint64_t particles = 0;  ///< Halo included
  std::uint64_t table_entries = 0;
  std::uint32_t brick_bits = 0;  ///< A histogram counts in cubes of 2^brick_bits cells
  int margin_cells = 0;          ///< Empty space covered around the particles, for them to move into
  TableShape table;
  int max_cells = 1016;  ///< Along an axis; positions wrap soon after
};

struct PlannedChunk {
  CellBox box;
  std::uint64_t capacity = 0;
};

struct Plan {
  std::vector<PlannedChunk> chunks;
  /// How many cells any particle may travel and still be inside some chunk.
  double free_travel = 0;

  std::uint64_t largest_capacity() const;
  std::uint64_t largest_table(const geometry::Grid& grid, const TableShape& table) const;
};

/// Covers the particles and a margin around them with disjoint boxes, by cutting space until each piece
/// fits the limits. Space farther from the particles gets no chunk. Throws an InputError if the limits
/// are too tight. There is also room for the `newborns` that a step may add. No box leaves the `subdomain`.
Plan plan_chunks(const geometry::Grid& grid, const ChunkLimits& limits, Histogram histogram,
                 const Newborns& newborns = {}, const std::optional<CellBox>& subdomain = {});

/// Throws the InputError for a cell and its halo that hold more particles than a chunk may.
[[noreturn]] void throw_crowded_cell(double particles);

/// Throws the InputError of plan_chunks at once where the count alone shows that it would.
void refuse_too_many_chunks(const ChunkLimits& limits, double particles);

}  // namespace myriad::space
