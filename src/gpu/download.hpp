#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "gpu/program.hpp"

namespace myriad::gpu {

/// A readback of any size that never waits until it is asked to. Unlike Queue::read, it has staging memory
/// of its own for all its bytes.
class Download {
 public:
  /// Submits copies of the ranges, whose offsets and sizes are multiples of 4. `check` may throw before they
  /// are handed over.
  Download(std::shared_ptr<Context> context, std::span<const Binding> ranges,
           std::function<void()> check = {});

  bool ready() const;
  /// Waits, and writes the ranges one after another.
  void copy_to(std::byte* destination) const;
  /// `count` is as many as the ranges hold.
  template <class Item>
  std::vector<Item> items(std::size_t count) const {
    std::vector<Item> all(count);
    copy_to(reinterpret_cast<std::byte*>(all.data()));
    return all;
  }

 private:
  struct Mappings {
    std::size_t answered = 0;
    bool failed = false;
  };
  struct Piece {
    Buffer buffer;
    std::uint64_t bytes;
  };

  std::shared_ptr<Context> context_;
  std::function<void()> check_;
  std::shared_ptr<Mappings> mappings_;  ///< Shared with callbacks, which may outlive this
  std::vector<Piece> pieces_;
  std::uint64_t submission_ = 0;
};

}  // namespace myriad::gpu
