#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "myriad/compute/record.hpp"
#include "myriad/device.hpp"
#include "myriad/export.hpp"

struct WGPUBufferImpl;

namespace myriad::gpu {
class Download;
}

namespace myriad::compute {

class Chunks;

/// What every Pending has.
class MYRIAD_API AnyPending {
 public:
  /// Whether get() would return at once. This never waits.
  bool ready() const;

 protected:
  explicit AnyPending(std::shared_ptr<gpu::Download> download) : download_(std::move(download)) {}
  void copy_to(void* destination) const;

 private:
  std::shared_ptr<gpu::Download> download_;
};

/// Items on their way to the host, as they were when they were asked for.
template <class Item>
class Pending : public AnyPending {
 public:
  Pending(std::shared_ptr<gpu::Download> download, std::uint64_t count)
      : AnyPending(std::move(download)), count_(count) {}

  /// Waits for them.
  std::vector<Item> get() const {
    std::vector<Item> items(count_);
    copy_to(items.data());
    return items;
  }

 private:
  std::uint64_t count_;
};

/// One of the buffers of an array, for your own pipelines. It may be bound as storage or as vertices.
struct NativeBuffer {
  WGPUBufferImpl* handle = nullptr;
  std::uint64_t first = 0;  ///< The index of its first item
  std::uint64_t count = 0;
};

/// What every Array has.
class MYRIAD_API AnyArray {
 public:
  AnyArray(AnyArray&& other) noexcept;
  AnyArray& operator=(AnyArray&& other) noexcept;
  ~AnyArray();

  std::uint64_t size() const;
  const Device& device() const { return device_; }
  /// Sets every byte to zero.
  void clear();
  /// The most items that one binding holds, a power of two.
  std::uint64_t window_size() const;
  std::vector<NativeBuffer> buffers() const;

  /// For Myriad's own layers; not a stable interface.
  const Chunks& chunks() const;

 protected:
  AnyArray(const Device& device, const Type& type, std::uint64_t size, bool indirect = false);
  void write_bytes(std::span<const std::byte> bytes, std::uint64_t first);
  std::shared_ptr<gpu::Download> download(std::uint64_t first, std::uint64_t count) const;

 private:
  Device device_;
  std::unique_ptr<Chunks> chunks_;
};

/// Items on the GPU, in as many buffers as its limits need. All work on a device happens in the order in
/// which it was asked for, and only Pending::get and Device::finish wait for results.
template <class Item>
class Array : public AnyArray {
  static_assert(sizeof(Item) % 4 == 0,
                "an item's size must be a multiple of 4: add alignas(4) to the record");

 public:
  /// It starts as zeros. Throws a GpuError, before it allocates, if the device lacks the memory.
  Array(const Device& device, std::uint64_t size) : AnyArray(device, type_of<Item>(), size) {}
  Array(const Device& device, const std::vector<Item>& items) : Array(device, items.size()) { write(items); }

  /// Both throw an InputError for a range that passes the end.
  void write(std::span<const Item> items, std::uint64_t first = 0) {
    write_bytes(std::as_bytes(items), first);
  }
  Pending<Item> read(std::uint64_t first, std::uint64_t count) const {
    return {download(first, count), count};
  }
  Pending<Item> read() const { return read(0, size()); }

 protected:
  struct Indirect {};
  Array(const Device& device, std::uint64_t size, Indirect /*tag*/)
      : AnyArray(device, type_of<Item>(), size, true) {}
};

/// For a kernel in which each item reads others: it reads front() and writes back(), and then they swap.
template <class Item>
class DoubleBuffer {
 public:
  DoubleBuffer(const Device& device, std::uint64_t size) : front_(device, size), back_(device, size) {}

  Array<Item>& front() { return front_; }
  const Array<Item>& front() const { return front_; }
  Array<Item>& back() { return back_; }
  void swap() noexcept { std::swap(front_, back_); }

 private:
  Array<Item> front_;
  Array<Item> back_;
};

/// The items of a dispatch, an image or a grid. x runs fastest.
struct MYRIAD_API Extent {
  Extent(std::uint64_t width) : x(width) {}
  Extent(std::uint64_t width, std::uint64_t height) : x(width), y(height), dimensions(2) {}
  Extent(std::uint64_t width, std::uint64_t height, std::uint64_t depth)
      : x(width), y(height), z(depth), dimensions(3) {}

  /// Throws an InputError past 2^48.
  std::uint64_t items() const;

  std::uint64_t x;
  std::uint64_t y = 1;
  std::uint64_t z = 1;
  std::uint32_t dimensions = 1;
};

}  // namespace myriad::compute
