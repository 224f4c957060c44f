#pragma once

#include "myriad/compute/array.hpp"
#include "myriad/export.hpp"

namespace myriad::compute {

/// Its first 16 bytes are the arguments of drawIndirect, with one instance for each item.
struct ListState {
  std::uint32_t vertices_per_item = 0;
  std::uint32_t count = 0;
  std::uint32_t first_vertex = 0;
  std::uint32_t first_instance = 0;
  std::uint32_t overflow = 0;  ///< Appends that found the list full, since it was last cleared

  void describe(RecordLayout& record) const {
    record.named("MyriadListState").field("vertices_per_item", vertices_per_item).field("count", count);
    record.field("first_vertex", first_vertex)
        .field("first_instance", first_instance)
        .field("overflow", overflow);
  }
};

/// What every List has.
class MYRIAD_API AnyList {
 public:
  static constexpr std::uint64_t max_capacity = std::uint64_t{1} << 31;

  /// One item. Its buffer may be given to drawIndirect.
  const Array<ListState>& state() const { return state_; }
  std::uint64_t capacity() const { return capacity_; }
  /// Waits for the count. Throws a GpuError if an append has found the list full.
  std::uint32_t size() const;
  /// Leaves the first `count` items, whatever they hold, and forgets any overflow.
  void reset(std::uint32_t count = 0);

  /// For Myriad's own layers; not a stable interface. It is kept for the next use of the same size.
  Array<std::uint32_t>& scratch(std::uint64_t size);

 protected:
  AnyList(const Device& device, std::uint64_t capacity, std::uint32_t vertices_per_item);

 private:
  struct StateArray : Array<ListState> {
    explicit StateArray(const Device& device) : Array(device, 1, Indirect{}) {}
  };

  std::uint64_t capacity_;
  std::uint32_t vertices_per_item_;
  StateArray state_;
  Array<std::uint32_t> scratch_;
};

/// Items whose count only the GPU needs to know: kernels append and consume them, and the count sizes
/// dispatches and draws.
template <class Item>
class List : public AnyList {
 public:
  List(const Device& device, std::uint64_t capacity, std::uint32_t vertices_per_item = 1)
      : AnyList(device, capacity, vertices_per_item), items_(device, capacity) {}

  /// As long as the capacity. Those before the count are in use.
  Array<Item>& items() { return items_; }
  const Array<Item>& items() const { return items_; }

 private:
  Array<Item> items_;
};

}  // namespace myriad::compute
