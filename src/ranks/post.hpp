#pragma once

#include <map>

#include "ranks/communicator.hpp"
#include "ranks/message_pool.hpp"
#include "ranks/traffic.hpp"

namespace myriad::ranks {

/// Bytes on their way between two ranks, which the sender writes and the receiver reads where they lie.
class Parcel {
 public:
  std::span<std::byte> bytes() { return shared_.empty() ? message_ : shared_; }

 private:
  friend class Post;
  int to_ = 0;
  Ranks::Message message_;
  std::span<std::byte> shared_;
};

/// Carries halos. Between ranks of one machine they lie in memory that both map, and the message only says
/// where, which spares the transport's own copy. Parcels keep their order with the communicator's messages.
class Post {
 public:
  static constexpr std::size_t shared_bytes = 64U << 20U;

  /// Waits for the others. The communicator outlives it.
  explicit Post(const Communicator& communicator);

  /// Of any contents.
  Parcel make(int to, std::size_t bytes);
  void send(Parcel parcel);
  Parcel receive(int from);
  /// One that has been received and read.
  void give_back(Parcel parcel);

  /// It counts the bytes, and its users add their time.
  Traffic& traffic() { return traffic_; }

 private:
  std::span<std::byte> take_shared(std::size_t bytes);

  const Communicator* communicator_;
  std::vector<std::shared_ptr<std::byte>> memories_;  ///< By rank; null where this rank cannot map it
  std::vector<bool> maps_own_;                        ///< By rank
  std::map<std::size_t, std::size_t> lent_;           ///< From start to end, in its own memory
  MessagePool spare_;
  Traffic traffic_;
};

}  // namespace myriad::ranks
