#pragma once

#include <string_view>
#include <vector>

#include "gpu/context.hpp"
#include "gpu/queue.hpp"
#include "myriad/compute/array.hpp"

namespace myriad::compute {

/// Consecutive items in one binding.
struct Window {
  std::uint64_t first;
  std::uint64_t count;
  gpu::Binding binding;

  /// For shaders that work on four words at a time. Every buffer is padded for it.
  gpu::Binding quads() const {
    gpu::Binding padded = binding;
    padded.bytes = gpu::divide_rounding_up(padded.bytes, 16) * 16;
    return padded;
  }
};
using Windows = std::vector<Window>;

/// The buffers of an array. Buffers and windows hold a power of two of items, so a window of the size that
/// suits one array never straddles two buffers of another.
class Chunks {
 public:
  Chunks(gpu::Context& context, const Type& type, std::uint64_t size,
         gpu::BufferUse use = gpu::BufferUse::shader);

  /// The most items of this many bytes in a window.
  static std::uint64_t window_size(const gpu::Context& context, std::uint64_t item_bytes);

  gpu::Context& context() const { return *context_; }
  const Type& type() const { return *type_; }
  std::uint64_t size() const { return size_; }
  std::uint64_t window_size() const { return window_size_; }
  const gpu::Buffer& buffer_of(std::uint64_t index) const { return buffers_.at(index / buffer_size_); }

  /// Items that lie in one buffer.
  gpu::Binding binding(std::uint64_t first, std::uint64_t count) const;
  /// A range, cut at every multiple of `size`, a power of two.
  Windows cut(std::uint64_t first, std::uint64_t count, std::uint64_t size) const;
  Windows windows() const { return cut(0, size_, window_size_); }
  /// A range, cut only where a buffer ends. Throws an InputError if it passes the array's end.
  Windows pieces(std::uint64_t first, std::uint64_t count) const;

  void clear() const;
  /// The first `count` items of another array of the same type.
  void copy_from(const Chunks& source, std::uint64_t count) const;

  /// Throws an InputError unless `other` is on the same device and has as many items.
  void require_match(const Chunks& other, std::string_view job) const;
  /// Throws an InputError unless the extent has as many items.
  void require_extent(const Extent& extent, std::string_view job) const;
  /// Throws an InputError if indices need more than 32 bits.
  void require_narrow_indices(std::string_view job) const;

 private:
  gpu::Context* context_;
  const Type* type_;
  std::uint64_t size_;
  std::uint64_t window_size_;
  std::uint64_t buffer_size_;
  std::vector<gpu::Buffer> buffers_;
};

}  // namespace myriad::compute
