#pragma once

#include <map>

#include "gpu/kernel.hpp"
#include "gpu/volume.hpp"
#include "space/grid/tiling.hpp"

namespace myriad::space {

/// A grid that has cells only where they are wanted, in tiles of 8^3 cells, or 8^2 in two dimensions. The GPU
/// chooses the tiles anew in each step, and finds them through a hash table. Each tile has a parent with
/// cells twice as wide, so the levels form a hierarchy for multigrid. Fields lie in textures, where a tile's
/// slot gives its place.
class SparseGrid {
 public:
  /// It has room for at least `capacity`. Throws an InputError if its tables do not fit a binding.
  SparseGrid(gpu::Context& context, const GridExtent& extent, const TileTotals& capacity);

  /// The grid's user may mark some tiles of level 0, by giving them a slot in their `mark_link`.
  enum class Levels : std::uint8_t { marked, fine, all };
  gpu::Volume make_field(gpu::TexelFormat format, Levels levels) const;
  /// Whether four words for each cell of level 0 are too many for one texture.
  bool halves_wide_fields() const;

  const GridExtent& extent() const { return extent_; }
  const Tiling& tiling() const { return tiling_; }
  std::uint32_t levels() const { return tiling_.levels; }
  TileTotals capacity() const {
    return {tiling_.fine_slots - 1, tiling_.slots - tiling_.fine_slots, tiling_.marked_slots - 1};
  }
  /// How many workgroups to dispatch for a kernel that strides over the tiles of a level.
  std::uint64_t workgroups(std::uint32_t level) const;
  gpu::Bindings bindings() const;

  /// A step is clear, any number of rounds in which kernels that include "space/grid/insert.wgsl" add tiles,
  /// and close.
  struct Kernels {
    gpu::Dispatch clear;
    gpu::Dispatch begin_round;
    std::array<gpu::Dispatch, 2> close;
  };
  /// For a `guard`, which is shut if the tiles do not fit.
  Kernels kernels(const gpu::Bindings& guard) const;

  /// These two wait for the GPU. The second is for a grid that has no tile of another rank yet.
  TileCounts read_counts() const;
  std::vector<HeldTile> read_tiles(const TileCounts& counts) const;
  void write_counts(const TileCounts& counts) const;

  /// What a grid of this capacity takes, with fields of so many bytes in each cell.
  static double bytes_for(const GridExtent& extent, const TileTotals& capacity,
                          const std::map<Levels, double>& cell_bytes);
  static std::vector<gpu::Shader> shaders(int dimensions);

 private:
  gpu::Dispatch over(const char* name, std::uint64_t items, const gpu::Bindings& more = {}) const;

  gpu::Context* context_;
  GridExtent extent_;
  Tiling tiling_;
  gpu::Buffer tiling_record_;
  gpu::Buffer directory_;
  gpu::Buffer keys_;
  gpu::Buffer lists_;
  gpu::Buffer counts_;
  gpu::Buffer totals_;
  gpu::Volume links_;
};

}  // namespace myriad::space
