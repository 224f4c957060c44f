#pragma once

#include <deque>

#include "space/store/chunk_scratch.hpp"
#include "space/store/exchange.hpp"

namespace myriad::space {

/// Particles in pages, which may be compact and may lie on the host. They change in sweeps: each chunk in
/// turn comes to the scratch list, with its halo, from the old pages and leaves as new ones. An old page is
/// freed once its last reader is done, so the world is never held twice, and each sweep may cut space anew.
/// Each rank has a store, which holds what its own chunks left. All ranks take every sweep together.
class PagedStore final : public Store {
 public:
  /// `unbind` is called before the scratch list changes its size.
  PagedStore(gpu::Context& context, const geometry::Grid& grid, const Encoding& encoding,
             const ChunkLimits& limits, std::uint64_t pool_bytes, std::uint64_t particles,
             std::function<void()> unbind);

  struct Job {
    CellBox box;
    std::uint64_t newborns = 0;  ///< The most that the work adds
    bool falls_asleep = false;   ///< Its particles are only moved to the host, where sweeps pass them over
    int rank = 0;                ///< That does it
  };
  struct Sweep {
    /// They cover every particle that is awake, and none that is asleep.
    std::vector<Job> jobs{};
    /// Without one, there is no halo: how far a particle moves before it is sorted, in cells per m/s.
    std::optional<float> cells_per_speed{};
    std::uint32_t salt = 0;  ///< Of random rounding
    /// Queues work on the first `slots` of the scratch list. It must leave only the particles in the chunk's
    /// own cells, and do nothing if the guard is shut; the chunk then comes again in halves.
    std::function<void(const Job&, const ChunkRecord&, std::uint64_t slots)> work{};
    /// Queues what follows the last chunk's work, if possible before the host waits for that chunk.
    std::function<void()> finish = [] {};
    bool only_looks = false;  ///< The pages stay as they are
  };
  /// Returns whether a chunk had to be cut, on any rank.
  bool sweep(const Sweep& sweep);

  /// Wakes the pages that lie in the cells.
  void wake(const CellBox& cells);
  /// Is followed by count(), after the last.
  void add(const Block& block);
  /// Brings totals() up to date, on all ranks together. A sweep does so itself.
  void count() { settle({}); }

  void visit(const Filter& wanted, const std::function<void(const Piece&)>& work) override;
  /// The same for the pages that sleep.
  void visit_asleep(const Filter& wanted, const std::function<void(const Piece&)>& work);
  void read(const BlockSink& receive) override;
  std::vector<Residency> residencies() override;

  const ChunkScratch& scratch() const { return scratch_; }
  /// By this rank.
  std::uint64_t held() const { return pager_.particles(); }

  /// Of all ranks.
  struct Totals {
    std::uint64_t particles = 0;
    std::uint64_t asleep = 0;
    std::uint64_t paged_bytes = 0;
    std::uint64_t exchanged_bytes = 0;
    double exchange_seconds = 0;  ///< Of the slowest
    double imbalance = 1;         ///< The most particles that one has awake, over the mean
  };
  /// With what this rank has paged since the last sweep, to read or to draw.
  Totals totals() const;

 private:
  struct Task;
  struct Outcome {
    std::uint64_t awake = 0;  ///< Before the sweep
    std::uint64_t taken = 0;  ///< By chunks, as their own
    bool was_cut = false;
  };
  CellBox cells_read(const Job& job, bool has_halo) const;
  HaloDepth halo_of(const Sweep& sweep) const;
  std::deque<Task> prepare(const Sweep& sweep);
  bool settle(const Outcome& own);
  Task claim(const Job& job, std::span<const PageImage> candidates, bool has_halo) const;
  void visit_pages(const std::function<bool(const Page&)>& wanted,
                   const std::function<void(const Piece&)>& work);
  void fit_scratch(std::uint64_t slots);
  void keep_packed(const Task& task, const PackTally& tally);

  gpu::Context* context_;
  geometry::Grid grid_;
  Encoding encoding_;
  ChunkLimits limits_;
  Pager pager_;
  ChunkScratch scratch_;
  ranks::Traffic earlier_traffic_;  ///< Of other worlds on the device
  Exchange exchange_;
  std::function<void()> unbind_;
  Totals totals_;
  std::uint64_t own_paged_bytes_ = 0;  ///< This rank's part of the totals
  std::uint64_t asleep_ = 0;
};

}  // namespace myriad::space
