#pragma once

#include "ranks/communicator.hpp"
#include "space/store/pager.hpp"

namespace myriad::space {

/// Brings pages to the ranks whose chunks read them. That one move is the halo, the migration and the
/// rebalancing, since a chunk's rank keeps the pages that the chunk leaves.
class Exchange {
 public:
  Exchange(gpu::Context& context, const Encoding& encoding, Pager& pager);

  /// Cells that a chunk of another rank reads.
  struct Demand {
    CellBox cells;
    int rank;
  };
  /// Sends what lies there, and adds a ghost page, still empty, for all that the others send. Returns the
  /// pages that were sent. Every rank must call it.
  std::vector<Page*> begin(std::span<const Demand> demands);
  /// Waits until the ghost pages are filled.
  void finish();

  /// Of this rank alone.
  std::uint64_t bytes_sent() const { return bytes_sent_; }
  double seconds() const { return seconds_; }

 private:
  struct Shipment {
    int from;
    int to;
    CellBox cells;
    std::uint64_t count;
  };
  struct Awaited {
    int from;
    std::vector<Page*> pages;
  };
  void ship(const Page& page, Ranks::Message records, const Demand& demand, std::vector<Shipment>& shipments);

  gpu::Context* context_;
  const ranks::Communicator* communicator_;
  Encoding encoding_;
  Pager* pager_;
  std::vector<Awaited> awaited_;
  std::uint64_t bytes_sent_ = 0;
  double seconds_ = 0;
};

}  // namespace myriad::space
