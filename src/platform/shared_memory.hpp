#pragma once
// Memory that several processes of one machine map. Only Linux has it here.

#include <cstddef>
#include <cstdint>
#include <memory>

namespace myriad::platform {

struct SharedName {
  std::uint64_t token = 0;
  std::int32_t process = 0;
  std::int32_t file = -1;
};

/// Zeros, which take memory once they are written, or null. Sets the `name` by which others find them.
std::shared_ptr<std::byte> share_memory(std::size_t bytes, SharedName& name);
/// Null if this process cannot reach it.
std::shared_ptr<std::byte> map_shared_memory(std::size_t bytes, const SharedName& name);

}  // namespace myriad::platform
