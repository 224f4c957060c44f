#pragma once

#include <map>
#include <vector>

#include "gpu/context.hpp"

namespace myriad::space {

/// Where the bytes of an exchange lie, on their way out or in.
struct Manifest {
  struct Piece {
    int rank;
    std::uint64_t in_load;
    std::uint64_t in_parcel;
    std::uint64_t bytes;
  };
  /// What crosses the bus in one copy.
  struct Load {
    std::vector<Piece> pieces;
    std::uint64_t bytes = 0;
  };
  std::vector<Load> loads;
  std::map<int, std::uint64_t> parcel_bytes;  ///< By rank
};

/// The host's part in one exchange of ghost cells, between the queue's mapped memory and the neighbours. The
/// queue calls it back, perhaps after the grid is gone, so it refers only to the context.
class Courier {
 public:
  Courier(gpu::Context& context, Manifest out, Manifest in);

  const Manifest& out() const { return out_; }
  const Manifest& in() const { return in_; }

  /// Takes the next load that the GPU has packed.
  void collect(std::span<const std::byte> load);
  /// Waits for all of those, and sends them.
  void send();
  /// Writes the next load for the GPU to unpack. Before the first it sends, and waits for the neighbours.
  void hand_over(std::byte* load);

 private:
  void receive();

  gpu::Context* context_;
  Manifest out_;
  Manifest in_;
  std::map<int, ranks::Parcel> parcels_;  ///< Those that leave, and then those that have come
  std::size_t collected_ = 0;
  std::size_t handed_over_ = 0;
};

}  // namespace myriad::space
