#pragma once

// What the engine's own records are made of. Its shaders bind them as they are, with no decoding.

#include <glm/vec3.hpp>

#include "compute/codec.hpp"

namespace myriad::gpu {

using compute::RecordLayout;

/// A vector with WGSL's alignment.
template <class Scalar>
struct alignas(16) Vector3 : glm::vec<3, Scalar> {
  Vector3() : glm::vec<3, Scalar>(0) {}
  template <class Other>
  Vector3(const glm::vec<3, Other>& value) : glm::vec<3, Scalar>(value) {}
};
using Vec3f = Vector3<float>;
using Vec3i = Vector3<std::int32_t>;
using Vec3u = Vector3<std::uint32_t>;

/// atomic<u32> in struct Name, and u32 in NameView, through which the record is read as a uniform.
struct Atomic {
  static constexpr std::string_view wgsl_scalar = "atomic<u32>";
  std::uint32_t value = 0;
};

/// Not the records within them.
template <class... Records>
std::string declare_records() {
  return (compute::declare_native_record(compute::type_of<Records>()) + ...);
}

}  // namespace myriad::gpu
