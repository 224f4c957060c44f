#pragma once

#include <algorithm>
#include <memory>
#include <numeric>
#include <span>
#include <vector>

#include "myriad/ranks.hpp"

namespace myriad::ranks {

template <class Item>
Ranks::Message to_message(std::span<const Item> items) {
  static_assert(std::is_trivially_copyable_v<Item>);
  return {std::as_bytes(items).begin(), std::as_bytes(items).end()};
}

template <class Item>
std::span<const Item> items_in(std::span<const std::byte> message) {
  static_assert(alignof(Item) <= alignof(std::max_align_t));
  return {reinterpret_cast<const Item*>(message.data()), message.size() / sizeof(Item)};
}

/// The ranks that share a world, in terms of plain values. A single process is a communicator of one, at no
/// cost. All ranks get the same result from a call, since it is put together in their order.
class Communicator {
 public:
  Communicator() = default;
  /// Waits for the others.
  explicit Communicator(std::shared_ptr<Ranks> ranks);

  int rank() const { return rank_; }
  int size() const { return size_; }
  bool is_spread() const { return size_ > 1; }
  /// Rank 0 does what must be done only once.
  bool is_root() const { return rank_ == 0; }
  /// Among the ranks of this machine.
  int host_rank() const { return static_cast<int>(std::ranges::find(on_host_, rank_) - on_host_.begin()); }
  int host_size() const { return static_cast<int>(on_host_.size()); }
  bool shares_host_with(int rank) const { return std::ranges::binary_search(on_host_, rank); }

  /// The items of all ranks, one rank's after another's.
  template <class Item>
  std::vector<Item> all_gather_lists(std::vector<Item> own) const {
    if (!is_spread()) return own;
    std::vector<Item> all;
    for (const Ranks::Message& message : ranks_->all_gather(to_message<Item>(own))) {
      const std::size_t first = all.size();
      all.resize(first + message.size() / sizeof(Item));
      std::ranges::copy(message, std::as_writable_bytes(std::span(all).subspan(first)).begin());
    }
    return all;
  }

  template <class Item>
  std::vector<Item> all_gather(const Item& own) const {
    return all_gather_lists(std::vector<Item>{own});
  }
  template <class Item>
  Item broadcast(const Item& own) const {
    return all_gather(own).front();
  }
  template <class Number>
  Number sum(const Number& own) const {
    const std::vector<Number> all = all_gather(own);
    return std::accumulate(all.begin() + 1, all.end(), all.front());
  }
  template <class Number>
  Number min(Number own) const {
    return std::ranges::min(all_gather(own));
  }
  template <class Number>
  Number max(Number own) const {
    return std::ranges::max(all_gather(own));
  }
  std::vector<std::string> all_gather_texts(const std::string& own) const;
  bool any(bool own) const { return max(own ? 1 : 0) != 0; }
  /// Returns once every rank has come here.
  void barrier() const { any(false); }

  /// Gives each other rank its list, and returns the lists that they had for this one.
  template <class Item>
  std::vector<std::vector<Item>> all_to_all(const std::vector<std::vector<Item>>& lists) const {
    for (int rank = 0; rank < size_; ++rank)
      if (rank != rank_) send(rank, to_message<Item>(lists[rank]));
    std::vector<std::vector<Item>> received(size_);
    for (int rank = 0; rank < size_; ++rank) {
      if (rank == rank_) continue;
      const Ranks::Message message = receive(rank);
      received[rank].assign(items_in<Item>(message).begin(), items_in<Item>(message).end());
    }
    return received;
  }

  void send(int to, Ranks::Message message) const { ranks_->send(to, std::move(message)); }
  Ranks::Message receive(int from) const { return ranks_->receive(from); }
  void progress() const {
    if (is_spread()) ranks_->progress();
  }

 private:
  std::shared_ptr<Ranks> ranks_;
  int rank_ = 0;
  int size_ = 1;
  std::vector<int> on_host_{0};  ///< The ranks of this machine
};

}  // namespace myriad::ranks
