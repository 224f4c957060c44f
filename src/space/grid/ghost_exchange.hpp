#pragma once

#include <map>

#include "ranks/traffic.hpp"
#include "space/grid/routes.hpp"
#include "space/grid/sparse_grid.hpp"

namespace myriad::space {

/// Spreads a sparse grid over the ranks; see GhostPlan. The GPU packs the cells that others need, and each
/// neighbour gets one message in an exchange. All ranks must make the same calls.
class GhostExchange {
 public:
  /// The grid and `traffic` outlive it.
  GhostExchange(gpu::Context& context, const SparseGrid& grid, ranks::Traffic& traffic);

  /// Follows the last round of a step, and adds the ghosts as one more, which `opening` prepares. Returns
  /// false on all ranks if the tiles of one did not fit.
  bool connect(std::span<const gpu::Dispatch> opening);

  /// Cells of one field.
  struct Part {
    GhostRoute route;
    std::uint32_t level;
    gpu::Dispatch pack;
    gpu::Dispatch unpack;
    std::uint64_t texel_bytes;
  };
  /// `field` binds that name, and its second half if it is wide and halved. Cells travel whole, since each
  /// rank halves its fields or not by its own size.
  Part part(GhostRoute route, std::uint32_t level, const gpu::Bindings& field, gpu::TexelFormat format) const;
  /// Waits for the GPU, unless nothing leaves this rank, and for its neighbours.
  void exchange(std::span<const Part> parts);

  /// These make a kernel that includes "space/grid/each_cell.wgsl" or "each_listed.wgsl" keep to a region.
  gpu::Bindings only_border() const { return {{"tiling", border_tiling_}}; }
  gpu::Bindings only_interior() const { return {{"tiling", interior_tiling_}}; }
  /// One such kernel, which writes only to the tile that it works on.
  struct Writer {
    gpu::Dispatch all;
    gpu::Dispatch border;
    gpu::Dispatch interior;
  };
  /// Runs it and then exchanges, but the border's cells travel while the GPU works on the interior.
  void exchange_behind(const Writer& writer, std::span<const Part> parts);

  static std::vector<gpu::Shader> shaders(int dimensions);

 private:
  /// As much as the block holds.
  struct Batch {
    struct Run {
      int rank;
      std::uint32_t first;  ///< These two count texels
      std::uint32_t count;
    };
    std::vector<Patch> patches;
    std::vector<Run> runs;
  };
  struct Batches {
    std::vector<Batch> sent;
    std::vector<Batch> received;
  };

  std::vector<Batch> batch(const GhostPlan::Links& links, const Part& part) const;
  const Batches& batches_of(const Part& part);
  template <class Item>
  void run_over(const gpu::Shader& shader, std::span<const Item> items) const;
  void run(const gpu::Dispatch& kernel, const Batch& batch) const;
  bool sends_any(std::span<const Part> parts);
  void send(std::span<const Part> parts, std::span<const gpu::Dispatch> meanwhile = {});
  void receive(std::span<const Part> parts);

  gpu::Context* context_;
  const SparseGrid* grid_;
  ranks::Traffic* traffic_;
  gpu::Buffer block_;
  gpu::Buffer patches_;
  gpu::Buffer border_tiling_;
  gpu::Buffer interior_tiling_;
  GhostPlan plan_;
  std::map<std::uint32_t, std::map<GhostRoute, Batches>> batches_;  ///< Of this step, by level
};

}  // namespace myriad::space
