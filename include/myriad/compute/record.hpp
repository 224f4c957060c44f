#pragma once

// A record is a C++ struct that names its members once. The WGSL is generated from the offsets that the
// compiler chose, so the two cannot differ:
//
//   struct Spring {
//     Vec3f anchor;
//     Half stiffness, damping;
//     void describe(RecordLayout& record) const {
//       record.named("Spring").field("anchor", anchor).field("stiffness", stiffness).field("damping",
//       damping);
//     }
//   };

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "myriad/compute/encodings.hpp"
#include "myriad/export.hpp"

namespace myriad::compute {

template <class Scalar>
struct alignas(2 * sizeof(Scalar)) Vector2 {
  Scalar x{}, y{};
};
template <class Scalar>
struct Vector3 {
  Scalar x{}, y{}, z{};
};
template <class Scalar>
struct alignas(4 * sizeof(Scalar)) Vector4 {
  Scalar x{}, y{}, z{}, w{};
};
using Vec2f = Vector2<float>;
using Vec3f = Vector3<float>;
using Vec4f = Vector4<float>;
using Vec2u = Vector2<std::uint32_t>;
using Vec3u = Vector3<std::uint32_t>;
using Vec4u = Vector4<std::uint32_t>;

/// How a C++ type lies in memory. For Myriad's own layers; not a stable interface.
struct Type {
  enum class Kind : std::uint8_t { scalar, half, fixed, vector, array, record };

  Kind kind = Kind::scalar;
  std::string name{};  ///< As kernels know it
  std::size_t bytes = 0;
  std::vector<Type> members{};  ///< Of an array, only the first
  std::string field{};          ///< As a member: its name and offset
  std::size_t offset = 0;
  double middle = 0;  ///< Of fixed point
  double step = 0;
  Rounding rounding = Rounding::nearest;

  bool operator==(const Type&) const = default;
};

/// Does not compile for a type that WGSL lacks, and throws an InputError for a record that is misdescribed.
template <class Item>
const Type& type_of();

class MYRIAD_API RecordLayout {
 public:
  RecordLayout& named(std::string_view name);

  /// Call it for every member, in order.
  template <class Member>
  RecordLayout& field(std::string_view name, const Member& member) {
    return add(name, type_of<Member>(), &member);
  }

 private:
  template <class Item>
  friend const Type& type_of();

  struct AnyMember {
    template <class Member>
    operator Member() const;
  };
  template <class Record, class... Members>
  static constexpr std::size_t member_count() {
    if constexpr (requires { Record{Members{}..., AnyMember{}}; }) {
      return member_count<Record, Members..., AnyMember>();
    } else {
      return sizeof...(Members);
    }
  }

  template <class Item>
  static Type describe_compound() {
    static const Item item{};
    RecordLayout layout(&item, sizeof(Item));
    if constexpr (requires { item.describe(layout); }) {
      static_assert(std::is_aggregate_v<Item>, "a record has public members and no constructor");
      item.describe(layout);
      return layout.finish_record(member_count<Item>());
    } else {
      static_assert(requires { item.x, item.y; }, "this type has no WGSL layout: see docs/compute.md");
      layout.field("x", item.x).field("y", item.y);
      if constexpr (requires { item.z; }) layout.field("z", item.z);
      if constexpr (requires { item.w; }) layout.field("w", item.w);
      return layout.finish_vector(std::is_aggregate_v<Item> ? member_count<Item>() : 0);
    }
  }

  template <class Item>
  static Type describe() {
    static_assert(std::is_trivially_copyable_v<Item>, "this type cannot be copied to the GPU");
    if constexpr (std::is_same_v<Item, float>) {
      return {.name = "f32", .bytes = 4};
    } else if constexpr (std::is_same_v<Item, std::int32_t>) {
      return {.name = "i32", .bytes = 4};
    } else if constexpr (std::is_same_v<Item, std::uint32_t>) {
      return {.name = "u32", .bytes = 4};
    } else if constexpr (std::is_same_v<Item, std::uint64_t> || std::is_same_v<Item, std::int64_t>) {
      return type_of<Vec2u>();
    } else if constexpr (std::is_same_v<Item, Half>) {
      return {.kind = Type::Kind::half, .name = "f32", .bytes = 2};
    } else if constexpr (requires { Item::wgsl_scalar; }) {
      return {.name = std::string(Item::wgsl_scalar), .bytes = 4};
    } else if constexpr (requires { Item::max_code; }) {
      return {Type::Kind::fixed, "f32", sizeof(Item), {}, "", 0, Item::middle, Item::step, Item::rounding};
    } else if constexpr (requires { typename Item::iterator; }) {
      return array_of(type_of<typename Item::value_type>(), std::tuple_size_v<Item>);
    } else {
      return describe_compound<Item>();
    }
  }

  RecordLayout(const void* start, std::size_t bytes) : start_(start), type_{.bytes = bytes} {}
  RecordLayout& add(std::string_view name, Type member, const void* address);
  Type finish_record(std::size_t members);
  /// `members` is 0 if they cannot be counted.
  Type finish_vector(std::size_t members);
  static Type array_of(const Type& element, std::size_t count);

  const void* start_;
  Type type_;
};

template <class Item>
const Type& type_of() {
  static const Type type = RecordLayout::describe<Item>();
  return type;
}

}  // namespace myriad::compute
