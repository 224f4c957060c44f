#pragma once

// A record is a C++ struct that names its members once; the WGSL struct is generated from the offsets
// that the compiler chose, so the two cannot differ:
//
//   struct Spring {
//     Vec3f anchor;
//     float stiffness;
//     void describe(RecordLayout& record) const {
//       record.named("Spring").field("anchor", anchor).field("stiffness", stiffness);
//     }
//   };

#include <array>
#include <cstddef>
#include <cstdint>
#include <glm/vec3.hpp>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace myriad::gpu {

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
  std::uint32_t value = 0;
};

class RecordLayout {
 public:
  template <class Record>
  static RecordLayout of() {
    static_assert(std::is_trivially_copyable_v<Record>);
    static const Record instance{};
    RecordLayout layout(&instance, sizeof(Record));
    instance.describe(layout);
    return layout;
  }

  RecordLayout& named(std::string_view name);

  template <class Member>
  RecordLayout& field(std::string_view name, const Member& member) {
    return add(name, type_name(member), &member);
  }

  /// Throws unless the fields were named in order, beginning with the first.
  std::string wgsl() const;

 private:
  struct Field {
    std::string name;
    std::string type;
    std::ptrdiff_t offset;
  };

  RecordLayout(const void* start, std::size_t bytes)
      : start_(start), bytes_(static_cast<std::ptrdiff_t>(bytes)) {}
  RecordLayout& add(std::string_view name, std::string type, const void* member);

  template <class Member>
  static std::string type_name(const Member& member) {
    if constexpr (std::is_same_v<Member, float>) {
      return "f32";
    } else if constexpr (std::is_same_v<Member, std::int32_t>) {
      return "i32";
    } else if constexpr (std::is_same_v<Member, std::uint32_t>) {
      return "u32";
    } else if constexpr (std::is_same_v<Member, Atomic>) {
      return "atomic<u32>";
    } else if constexpr (requires { member.describe(std::declval<RecordLayout&>()); }) {
      return of<Member>().name_;
    } else if constexpr (requires { member.size(); }) {
      return "array<" + type_name(member.front()) + ", " + std::to_string(member.size()) + ">";
    } else {
      static_assert(std::is_same_v<Member, Vector3<decltype(member.x)>>, "this type has no WGSL layout");
      return "vec3<" + type_name(member.x) + ">";
    }
  }

  const void* start_;
  std::ptrdiff_t bytes_;
  std::string name_;
  std::vector<Field> fields_;
};

template <class... Records>
std::string declare_records() {
  return (RecordLayout::of<Records>().wgsl() + ...);
}

}  // namespace myriad::gpu
