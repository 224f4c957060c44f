#pragma once

#include "ranks/post.hpp"
#include "ranks/traffic.hpp"
#include "space/store/outbox.hpp"

namespace myriad::space {

/// Brings particles to the ranks whose chunks read them. That one move is the halo, the migration and the
/// rebalancing, since a chunk's rank keeps the pages that the chunk leaves.
class Exchange {
 public:
  Exchange(gpu::Context& context, const Encoding& encoding, Pager& pager, ranks::Traffic& traffic);

  /// Of a chunk of another rank.
  struct Demand {
    CellBox owned;
    CellBox read;  ///< With the cells from which its halo may come
    int rank;
  };
  /// Sends what they need, and adds a ghost page, still empty, for all that the others send. Returns the
  /// pages that lie in the cells that they read. Every rank must call it.
  std::vector<Page*> begin(std::span<const Demand> demands, const HaloDepth& halo);
  /// Waits until the ghost pages are filled.
  void finish();

 private:
  struct Shipment {
    CellBox cells;
    std::uint64_t count;
  };
  void ship(std::span<Outbox::Order> on_gpu, std::span<const Outbox::Order> on_host);
  void fill(int from, std::span<Page* const> pages);

  const ranks::Communicator* communicator_;
  ranks::Post* post_;
  Encoding encoding_;
  Pager* pager_;
  ranks::Traffic* traffic_;
  std::unique_ptr<Outbox> outbox_;             ///< If there are other ranks
  std::map<int, std::vector<Page*>> awaited_;  ///< By sender
};

}  // namespace myriad::space
