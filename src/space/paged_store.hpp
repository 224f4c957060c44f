#pragma once

#include "space/workbench.hpp"

namespace myriad::space {

/// Particles in pages, which may be compact and may lie on the host. They change in sweeps: each chunk in
/// turn comes to the workbench, with its halo, from the old pages and leaves as new ones. An old page is
/// freed once its last reader is done, so the world is never held twice, and each sweep may cut space anew.
class PagedStore final : public Store {
 public:
  /// `unbind` is called before the workbench changes its size.
  PagedStore(gpu::Context& context, const geometry::Grid& grid, const Encoding& encoding,
             const ChunkLimits& limits, std::uint64_t pool_bytes, std::uint64_t particles,
             std::function<void()> unbind);

  struct Job {
    CellBox box;
    std::uint64_t newborns = 0;  ///< The most that the work adds
    bool falls_asleep = false;   ///< Its particles are only moved to the host, where sweeps pass them over
  };
  struct Sweep {
    /// They cover every particle that is awake, and none that is asleep.
    std::vector<Job> jobs{};
    /// Without one, there is no halo: how far a particle moves before it is sorted, in cells per m/s.
    std::optional<float> cells_per_speed{};
    std::uint32_t salt = 0;  ///< Of random rounding
    /// Queues work on the first `slots` of the workbench. It must leave only the particles in the chunk's own
    /// cells, and do nothing if the gate is shut; the chunk then comes again in halves.
    std::function<void(const Job&, const ChunkRecord&, std::uint64_t slots)> work{};
    /// Queues what follows the last chunk's work, if possible before the host waits for that chunk.
    std::function<void()> finish = [] {};
    bool only_looks = false;  ///< The pages stay as they are
  };
  /// Returns whether a chunk had to be cut.
  bool sweep(const Sweep& sweep);

  /// Wakes the pages that lie in the cells.
  void wake(const CellBox& cells);
  void add(const Block& block);

  void visit(const Filter& wanted, const std::function<void(const Piece&)>& work) override;
  void read(const BlockSink& receive) override;
  std::vector<Home> homes() override;

  const Workbench& workbench() const { return workbench_; }
  std::uint64_t particles() const { return pager_.particles(); }
  std::uint64_t asleep() const { return asleep_; }
  std::uint64_t bytes_moved() const { return pager_.conveyor().bytes_moved(); }

 private:
  struct Task;
  Task claim(const Job& job, std::span<const PageImage> candidates, bool has_halo) const;
  void fit_workbench(std::uint64_t slots);
  void keep_packed(const Task& task, const PackTally& tally);

  gpu::Context* context_;
  geometry::Grid grid_;
  Encoding encoding_;
  ChunkLimits limits_;
  Pager pager_;
  Workbench workbench_;
  std::function<void()> unbind_;
  std::uint64_t asleep_ = 0;
};

}  // namespace myriad::space
