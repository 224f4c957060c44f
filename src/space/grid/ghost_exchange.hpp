#pragma once

#include <map>

#include "space/grid/courier.hpp"
#include "space/grid/patch_lists.hpp"
#include "space/grid/sparse_grid.hpp"

namespace myriad::space {

/// Spreads a sparse grid over the ranks; see GhostPlan. The GPU packs the cells that others need, and each
/// neighbour gets one message in an exchange. All ranks must make the same calls.
class GhostExchange {
 public:
  /// The grid outlives it.
  GhostExchange(gpu::Context& context, const SparseGrid& grid);

  /// Follows the last round of a step, and adds the ghosts as one more, which `opening` prepares. Returns
  /// false on all ranks if the tiles of one did not fit.
  bool connect(std::span<const gpu::Dispatch> opening);

  /// Cells of one field.
  struct Part {
    std::size_t path;
    gpu::Dispatch pack;
    gpu::Dispatch unpack;
    std::uint64_t texel_bytes;
  };
  /// `field` binds that name, and its second half if it is wide and halved. Cells travel whole, since each
  /// rank halves its fields or not by its own size.
  Part part(GhostRoute route, std::uint32_t level, const gpu::Bindings& field, gpu::TexelFormat format);
  /// The cells may travel as late as in the next submit; see gpu::Queue::write_later.
  void exchange(std::span<const Part> parts) { exchange(parts, {}); }

  /// These make a kernel that includes "space/grid/each_cell.wgsl" or "each_listed.wgsl" keep to a region.
  gpu::Bindings only_border() const { return {{"tiling", border_tiling_}}; }
  gpu::Bindings only_interior() const { return {{"tiling", interior_tiling_}}; }
  /// One such kernel, which writes only to the tile that it works on.
  struct Writer {
    gpu::Dispatch all;
    gpu::Dispatch border;
    gpu::Dispatch interior;
  };
  /// Runs it and then exchanges, but on level 0 the border's cells travel while the GPU works on the
  /// interior.
  void exchange_behind(const Writer& writer, std::span<const Part> parts);

  static std::vector<gpu::Shader> shaders(int dimensions);

 private:
  /// The cells of one level that one route takes, in this step.
  struct Path {
    GhostRoute route;
    std::uint32_t level;
    std::vector<PatchList> sent{};
    std::vector<PatchList> received{};
  };
  struct Batch {
    const Part* part;
    const PatchList* list;
    std::uint64_t offset;  ///< In the block
  };
  /// One way of an exchange.
  struct Leg {
    Manifest manifest;
    std::vector<std::vector<Batch>> batches;  ///< Of each load
  };

  template <class Item>
  void run_over(const gpu::Shader& shader, std::span<const Item> items) const;
  Leg leg_of(std::span<const Part> parts, std::vector<PatchList> Path::* side) const;
  void run(gpu::Dispatch Part::* kernel, std::span<const Batch> batches);
  void exchange(std::span<const Part> parts, std::span<const gpu::Dispatch> meanwhile);

  gpu::Context* context_;
  const SparseGrid* grid_;
  std::uint64_t load_bytes_;
  gpu::Buffer block_;
  gpu::Buffer patches_;
  gpu::Buffer border_tiling_;
  gpu::Buffer interior_tiling_;
  std::vector<Path> paths_;
  std::map<const PatchList*, std::uint64_t> uploaded_;  ///< Where in `patches_`
  std::uint64_t uploaded_bytes_ = 0;
};

}  // namespace myriad::space
