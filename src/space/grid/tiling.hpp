#pragma once

#include <array>

#include "compute/engine_records.hpp"
#include "geometry/cell_box.hpp"

namespace myriad::space {

/// The most levels of a sparse grid. A tile of the last is 2,048 cells wide.
inline constexpr std::uint32_t max_levels = 9;

/// The cells that a sparse grid may cover. They begin at 0, and it also has two beyond each side that is not
/// periodic.
struct GridExtent {
  static constexpr int tile_side = 8;

  int dimensions;
  glm::ivec3 cells;
  glm::ivec3 period;  ///< 0 where the axis is not periodic

  std::uint32_t cells_per_tile() const { return dimensions == 3 ? 512 : 64; }
  glm::ivec3 offset() const;
  /// The tiles of level 0 that hold a box of cells and those next to it.
  geometry::CellBox tiles_around(const geometry::CellBox& box) const;
  /// So many that one tile of the last covers all, up to max_levels.
  std::uint32_t levels() const;
  /// In cells of a level.
  glm::ivec3 period_on(std::uint32_t level) const;
  /// The cells of a tile along each axis. The last of a period may have fewer than the others.
  glm::ivec3 size_of(glm::ivec3 tile, std::uint32_t level) const;
};

/// Of level 0, of all the others, and of those on level 0 that the grid's user has marked.
struct TileTotals {
  std::uint32_t fine = 0;
  std::uint32_t coarse = 0;
  std::uint32_t marked = 0;

  void describe(gpu::RecordLayout& record) const {
    record.named("TileTotals").field("fine", fine).field("coarse", coarse).field("marked", marked);
  }
};

/// The tiles that a kernel works on. The border is those whose cells other ranks read.
enum class Region : std::uint8_t { all, border, interior };

struct Tiling {
  gpu::Vec3i offset;  ///< Of cell 0 in its tile
  gpu::Vec3i period;
  std::uint32_t atlas_bits = 0;  ///< A field's texture is 2^atlas_bits tiles wide and deep
  std::uint32_t fine_slots = 0;  ///< Level 0 has the slots below this
  std::uint32_t slots = 0;
  std::uint32_t marked_slots = 0;  ///< In the fields that only marked tiles have
  std::uint32_t directory_mask = 0;
  std::uint32_t levels = 0;
  std::uint32_t region = 0;  ///< A Region

  void describe(gpu::RecordLayout& record) const {
    record.named("Tiling").field("offset", offset).field("period", period).field("atlas_bits", atlas_bits);
    record.field("fine_slots", fine_slots).field("slots", slots).field("marked_slots", marked_slots);
    record.field("directory_mask", directory_mask).field("levels", levels).field("region", region);
  }
};

/// `fine`, `coarse` and `marked` count on when the slots have run out.
struct TileCounts {
  gpu::Atomic fine;
  gpu::Atomic coarse;
  gpu::Atomic marked;
  gpu::Atomic settled;  ///< Of the fine ones, those from before this round
  gpu::Atomic ghosts;   ///< Of the fine ones, the last so many, which this rank only reads
  gpu::Atomic overflowed;
  /// By level. The list of level 0 is for the grid's user to fill.
  std::array<gpu::Atomic, max_levels> listed{};

  void describe(gpu::RecordLayout& record) const {
    record.named("TileCounts").field("fine", fine).field("coarse", coarse).field("marked", marked);
    record.field("settled", settled).field("ghosts", ghosts).field("overflowed", overflowed);
    record.field("listed", listed);
  }
};

/// The same on every rank.
struct TileName {
  glm::ivec3 tile;
  std::uint32_t level;
};

struct HeldTile {
  TileName name;
  std::uint32_t slot;
};

/// The last word of a tile's key holds its level, and these if another rank owns it, and if one reads it.
inline constexpr std::uint32_t foreign_bit = 1U << 8U;
inline constexpr std::uint32_t border_bit = 1U << 9U;

struct alignas(16) ForeignTile {
  gpu::Vec3i coordinates;
  std::uint32_t level = 0;
  std::uint32_t slot = 0;
  std::uint32_t is_listed = 0;  ///< Whether it joins the list of a coarse level

  void describe(gpu::RecordLayout& record) const {
    record.named("ForeignTile").field("coordinates", coordinates).field("level", level).field("slot", slot);
    record.field("is_listed", is_listed);
  }
};

/// A box of a tile's cells on its way between ranks.
struct Patch {
  std::uint32_t slot = 0;
  std::uint32_t low = 0;    ///< A byte for each axis, and a last that tells whether it merges
  std::uint32_t size = 0;   ///< Likewise
  std::uint32_t first = 0;  ///< Texels before it in its batch

  void describe(gpu::RecordLayout& record) const {
    record.named("Patch").field("slot", slot).field("low", low).field("size", size).field("first", first);
  }
};

/// What the WGSL of this folder needs, besides `PERIODIC` and `StepGuard`.
std::string declare_tiling(int dimensions);

}  // namespace myriad::space
