#pragma once

#include "ranks/post.hpp"
#include "space/store/outbox.hpp"

namespace myriad::space {

/// Brings particles to the ranks whose chunks read them. That one move is the halo, the migration and the
/// rebalancing, since a chunk's rank keeps the pages that the chunk leaves.
class Exchange {
 public:
  Exchange(gpu::Context& context, const Encoding& encoding, Pager& pager);

  /// Of a chunk of another rank.
  struct Demand {
    CellBox owned;
    CellBox read;  ///< With the cells from which its halo may come
    int rank;
  };
  /// Sends what they need, and adds a ghost page, still empty, for all that the others send. Returns the
  /// pages that lie in the cells that they read. Every rank must call it.
  std::vector<Page*> begin(std::span<const Demand> demands, const HaloDepth& halo);
  /// Fills the ghosts among them, once all that the others send has come. A chunk that takes only its own
  /// does so while the GPU works on the one before.
  void fill(std::span<const PageImage> pages);

 private:
  struct Shipment {
    CellBox cells;
    std::uint64_t count;
  };
  void ship(std::span<Outbox::Order> on_gpu, std::span<const Outbox::Order> on_host);
  void receive(int from, std::span<Page* const> pages);

  const ranks::Communicator* communicator_;
  ranks::Post* post_;
  Encoding encoding_;
  Pager* pager_;
  std::unique_ptr<Outbox> outbox_;             ///< If there are other ranks
  std::map<int, std::vector<Page*>> awaited_;  ///< By sender
  std::vector<ranks::Parcel> parcels_;
  /// The records of each ghost that is still empty, which lie in those.
  std::map<const Page*, std::vector<std::span<const std::uint32_t>>> arrived_;
};

}  // namespace myriad::space
