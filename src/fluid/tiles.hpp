#pragma once

#include "geometry/cell_map.hpp"
#include "space/store/plan.hpp"

namespace myriad::fluid {

/// The tiles around a chunk, for "fluid/awake_mask.wgsl".
struct AwakeMask {
  static constexpr std::uint32_t max_tiles = 2048;

  gpu::Vec3i first;
  gpu::Vec3i size;
  gpu::Vec3i domain;  ///< In tiles
  std::uint32_t tile_bits = 0;
  float steps_per_speed = 0;  ///< Of the fixed point in which motion is summed, per m/s
  std::array<compute::Vec4u, max_tiles / 128> awake{};  ///< A bit each

  void describe(gpu::RecordLayout& record) const {
    record.named("AwakeMask")
        .field("first", first)
        .field("size", size)
        .field("domain", domain)
        .field("tile_bits", tile_bits);
    record.field("steps_per_speed", steps_per_speed).field("awake", awake);
  }
};

/// The cubes of cells that sleep and wake. They depend on the scene alone, and not on the chunks.
/// The last along an axis takes in the cells that are left over.
class Tiles {
 public:
  /// For water that fills about so many cells.
  Tiles(const geometry::Grid& grid, double cells);

  int bits() const { return bits_; }
  glm::ivec3 counts() const { return counts_; }
  /// The tiles that some cells, or their periodic images, lie in.
  std::vector<glm::ivec3> under(const geometry::CellBox& cells) const;
  geometry::CellBox tiles_of(const geometry::CellBox& cells) const;
  geometry::CellBox cells_of(const geometry::CellBox& tiles) const;
  /// Into the domain, along a periodic axis.
  glm::ivec3 wrapped(glm::ivec3 tile) const;
  /// A chunk's own tiles, and one more all round.
  geometry::CellBox around(const geometry::CellBox& cells) const {
    return tiles_of(cells).grown(grid_.axes());
  }

  /// Covers exactly these tiles with few boxes of cells, each of which would fit the limits if it were full.
  std::vector<geometry::CellBox> cover(geometry::CellSet tiles, const space::ChunkLimits& limits,
                                       double particles_per_cell) const;

 private:
  geometry::Grid grid_;
  int bits_ = 3;
  glm::ivec3 counts_;
};

}  // namespace myriad::fluid
