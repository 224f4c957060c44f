#pragma once

#include <cstdint>
#include <string_view>

#include "gpu/handle.hpp"
#include "gpu/memory.hpp"
#include "myriad/export.hpp"

namespace myriad::gpu {

class Context;

enum class BufferUse : std::uint8_t {
  shader,    ///< Storage, uniform or vertex binding, and either end of a copy
  indirect,  ///< The same, and the arguments of a dispatch or a draw
  upload,    ///< Written by the host; starts mapped
  download,  ///< Read by the host
  queries,   ///< Receives timestamps
};

/// GPU memory that starts as zeros.
class MYRIAD_INTERNAL_API Buffer {
 public:
  Buffer() = default;
  /// The size is rounded up to 16 bytes, and is never 0: an empty binding aborts wgpu.
  Buffer(Context& context, std::string_view label, std::uint64_t bytes, BufferUse use = BufferUse::shader);

  /// If this has fewer bytes, frees it and starts afresh with enough.
  void reserve(Context& context, std::string_view label, std::uint64_t bytes,
               BufferUse use = BufferUse::shader);

  WGPUBufferImpl* handle() const { return handle_.get(); }
  std::uint64_t bytes() const { return bytes_; }

 private:
  std::uint64_t bytes_ = 0;
  MemoryLedger::Charge charge_{nullptr, {0}};
  Handle<WGPUBufferImpl> handle_;
};

}  // namespace myriad::gpu
