#pragma once

#include <string>

#include "compute/chunks.hpp"
#include "myriad/error.hpp"

namespace myriad::compute {

/// Checks that the arrays can be sorted together, and declares what "compute/sort_keys.wgsl" needs, and
/// VALUES.
inline std::string declare_sorted(const Chunks& keys, const Chunks* values) {
  if (values == &keys) throw InputError("sort: the keys and the values are the same array");
  if (values != nullptr) keys.require_match(*values, "sort");
  return gpu::declare_constant("SIGN_BIT", keys.type().name == "u32" ? 0U : 0x80000000U) +
         gpu::declare_constant("MAGNITUDE_BITS", keys.type().name == "f32" ? 0x7FFFFFFFU : 0U) +
         gpu::declare_constant("VALUES", values != nullptr);
}

}  // namespace myriad::compute
