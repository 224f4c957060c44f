#include "compute/chunks.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <bit>

#include "myriad/error.hpp"

namespace myriad::compute {
namespace {

// A dynamic offset has 32 bits, and drivers refuse very large buffers.
constexpr std::uint64_t max_buffer_bytes = std::uint64_t{1} << 31;
constexpr std::uint64_t max_windows_per_buffer = 4;
// A window starts at an aligned offset, and holds a whole workgroup.
constexpr std::uint64_t min_window_size = 256;
constexpr std::uint64_t max_windows = std::uint64_t{1} << 16;

}  // namespace

std::uint64_t Chunks::window_size(const gpu::Context& context, std::uint64_t item_bytes) {
  return std::bit_floor(std::min(context.max_binding_bytes(), max_buffer_bytes) / item_bytes);
}

Chunks::Chunks(gpu::Context& context, const Type& type, std::uint64_t size, gpu::BufferUse use)
    : context_(&context),
      type_(&type),
      size_(size),
      window_size_(window_size(context, type.bytes)),
      buffer_size_(std::min(
          max_windows_per_buffer * window_size_,
          std::bit_floor(std::min(context.info().limits.buffer_bytes, max_buffer_bytes) / type.bytes))) {
  const double bytes = static_cast<double>(size) * static_cast<double>(type.bytes);
  const auto available = static_cast<double>(context.memory().left());
  if (bytes > available) {
    throw GpuError(fmt::format("out of GPU memory: an array of {} {} needs {}, and {} is left", size,
                               type.name, gpu::format_bytes(bytes), gpu::format_bytes(available)));
  }
  if (window_size_ < min_window_size || size / max_windows > window_size_) {
    throw InputError(fmt::format("an array of {} {}, of {} bytes each, needs bindings larger than {}", size,
                                 type.name, type.bytes,
                                 gpu::format_bytes(static_cast<double>(context.max_binding_bytes()))));
  }
  for (std::uint64_t first = 0; first < size; first += buffer_size_)
    buffers_.emplace_back(context, "array", std::min(buffer_size_, size - first) * type.bytes, use);
  // wgpu zeroes a buffer when it is first read, and does not notice a write through a dynamic offset.
  if (size > min_window_size) clear();
}

gpu::Binding Chunks::binding(std::uint64_t first, std::uint64_t count) const {
  return {buffer_of(first), count * type_->bytes, first % buffer_size_ * type_->bytes};
}

Windows Chunks::cut(std::uint64_t first, std::uint64_t count, std::uint64_t size) const {
  Windows windows;
  for (const std::uint64_t end = first + count; first < end; first += windows.back().count) {
    const std::uint64_t length = std::min(end - first, size - first % size);
    windows.push_back({first, length, binding(first, length)});
  }
  return windows;
}

Windows Chunks::pieces(std::uint64_t first, std::uint64_t count) const {
  if (first > size_ || count > size_ - first)
    throw InputError(
        fmt::format("{} items from index {} pass the end of an array of {}", count, first, size_));
  return cut(first, count, buffer_size_);
}

void Chunks::clear() const {
  for (const gpu::Buffer& buffer : buffers_) context().queue().clear(buffer);
}

void Chunks::copy_from(const Chunks& source, std::uint64_t count) const {
  for (const Window& piece : pieces(0, count))
    context().queue().copy(source.binding(piece.first, piece.count), buffer_of(piece.first));
}

void Chunks::require_match(const Chunks& other, std::string_view job) const {
  if (&context() != &other.context())
    throw InputError(fmt::format("{}: the arrays are on different devices", job));
  if (size_ != other.size_)
    throw InputError(fmt::format("{}: one array has {} items, and the other {}", job, size_, other.size_));
}

void Chunks::require_extent(const Extent& extent, std::string_view job) const {
  if (extent.items() != size_) {
    throw InputError(fmt::format("{}: an extent of {} by {} by {} has {} items, and the array {}", job,
                                 extent.x, extent.y, extent.z, extent.items(), size_));
  }
}

void Chunks::require_narrow_indices(std::string_view job) const {
  if (size_ >> 32U != 0)
    throw InputError(fmt::format("{} takes fewer than 2^32 items, and the array has {}", job, size_));
}

}  // namespace myriad::compute
