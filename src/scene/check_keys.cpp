#include <fmt/format.h>

#include "myriad/error.hpp"
#include "scene/check_values.hpp"
#include "scene/key_table.hpp"

namespace myriad::scene {
namespace {

struct RangeCheck {
  const Scene* scene;
  std::string key;
  Range range;

  void check(double number) const {
    if (range.kind == Range::Kind::positive) {
      check_positive(key, number, range.high);
    } else {
      check_range(key, number, range.low, range.high);
    }
  }

  void check(const Vec3& vector) const {
    if (range.kind == Range::Kind::velocity) {
      check_velocity(*scene, key, vector);
    } else if (range.kind == Range::Kind::rotation) {
      check_turn(*scene, key, vector);
    } else if (range.kind == Range::Kind::spatial) {
      check_vector({}, key, vector);
    } else {
      check_vector(*scene, key, vector);
    }
  }

  template <class Number>
  void check(const std::array<Number, 2>& pair) const {
    for (const Number number : pair) check(static_cast<double>(number));
  }

  // NOLINTBEGIN(readability-non-const-parameter): pointers to const would lose to the last overload
  void operator()(int* number) const { check_integer(key, *number, range); }
  void operator()(std::uint64_t* number) const { check(static_cast<double>(*number)); }
  void operator()(double* number) const { check(*number); }
  // NOLINTEND(readability-non-const-parameter)
  void operator()(Vec3* vector) const { check(*vector); }
  void operator()(std::optional<Wgsl>* /*source*/) const {}

  template <class Value>
  void operator()(std::optional<Value>* value) const {
    if (const std::optional<Value>& held = *value) check(*held);
  }

  void operator()(Choice choice) const {
    if (*choice.index >= choice.words.size())
      throw SceneError(key, fmt::format("is {}, which is not a value of its enumeration", *choice.index));
  }

  void operator()(SlidingSides sides) const { check_keys(*scene, key, table_of(sides)); }

  void operator()(const Nested& nested) const {
    check_count(key, nested.size, nested.limit);
    for (std::size_t index = 0; index < nested.size; ++index)
      check_keys(*scene, entry_key(key, nested, index), nested.at(index));
  }

  // The other members have no range. What a shape may be depends on its use, so the rules check it.
  void operator()(const auto& /*member*/) const {}
};

}  // namespace

void check_integer(const std::string& key, std::int64_t value, const Range& range) {
  const auto number = static_cast<double>(value);
  if (number >= range.low && number <= range.high) return;
  const std::string allowed = range.high == range.low + 1
                                  ? fmt::format("{:g} or {:g}", range.low, range.high)
                                  : fmt::format("from {:g} to {:g}", range.low, range.high);
  throw SceneError(key, fmt::format("must be {}, but is {}", allowed, value));
}

void check_keys(const Scene& scene, const std::string& key, const Table& table) {
  for (const Key& row : table.keys) {
    if (!row.ruled_out.empty()) {
      if (!row.is_default) throw SceneError(member_key(key, row.name), std::string(row.ruled_out));
    } else if (row.checked_if == nullptr || row.checked_if(scene)) {
      std::visit(RangeCheck{&scene, member_key(key, row.name), row.range}, row.member);
    }
  }
}

}  // namespace myriad::scene
