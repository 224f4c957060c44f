#pragma once

#include <algorithm>
#include <deque>

#include "myriad/ranks.hpp"

namespace myriad::ranks {

/// Keeps the memory of messages for later ones, since fresh pages cost more than the copy into them.
class MessagePool {
 public:
  /// Has room for so many bytes, and any size and contents.
  Ranks::Message take(std::size_t bytes) {
    Ranks::Message message;
    const auto fits = std::ranges::find_if(spare_, [&](const Ranks::Message& one) {
      return one.capacity() >= bytes && one.capacity() / most_waste <= bytes;
    });
    if (fits != spare_.end()) {
      message = std::move(*fits);
      spare_.erase(fits);
      bytes_ -= message.capacity();
    }
    message.reserve(bytes);
    return message;
  }

  void give_back(Ranks::Message message) {
    if (message.capacity() < least_bytes) return;
    bytes_ += spare_.emplace_back(std::move(message)).capacity();
    for (; bytes_ > most_bytes || spare_.size() > most_messages; spare_.pop_front())
      bytes_ -= spare_.front().capacity();
  }

 private:
  static constexpr std::size_t least_bytes = 16U << 10U;
  static constexpr std::size_t most_bytes = 256U << 20U;
  static constexpr std::size_t most_messages = 256;
  static constexpr std::size_t most_waste = 4;

  std::deque<Ranks::Message> spare_;
  std::size_t bytes_ = 0;
};

}  // namespace myriad::ranks
