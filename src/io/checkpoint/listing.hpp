#pragma once
// Spells out the members of a scene's tables that differ from their defaults.

#include <fmt/format.h>
#include <map>
#include <span>
#include <sstream>

#include "myriad/scene.hpp"

namespace myriad::io {

template <class Number>
  requires std::is_arithmetic_v<Number>
std::string spelt(Number number) {
  return fmt::format("{}", number == 0 ? Number{} : number);  // Not -0
}

inline std::string spelt(Precision precision) {
  return precision == Precision::f32 ? "f32" : "compact";
}

inline std::string spelt(Boundary boundary) {
  return boundary == Boundary::wall ? "wall" : "open";
}

inline std::string spelt(Emits emits) {
  return emits == Emits::fluid ? "fluid" : "particles";
}

inline std::string spelt(const std::string& text) {
  return text;
}

// However it is laid out, and whichever line ends it was saved with.
inline std::string spelt(const Wgsl& source) {
  std::istringstream words(source.text.substr(source.text.starts_with("\xEF\xBB\xBF") ? 3 : 0));
  std::string text;
  for (std::string word; words >> word;) text += word + ' ';
  return text;
}

template <class Item>
std::string spelt(const std::array<Item, 3>& items) {
  return fmt::format("[{}, {}, {}]", spelt(items[0]), spelt(items[1]), spelt(items[2]));
}

template <class Item>
std::string spelt(const std::optional<Item>& item) {
  return item ? spelt(*item) : "";
}

/// FNV-1a of arrays that are too long to keep.
template <class... Items>
std::string digest(const std::vector<Items>&... arrays) {
  std::uint64_t hash = 0xCBF29CE484222325U;
  for (const auto bytes : {std::as_bytes(std::span(arrays))...})
    for (const std::byte byte : bytes) hash = (hash ^ std::to_integer<std::uint64_t>(byte)) * 0x100000001B3U;
  return fmt::format("{:016x}", hash);
}

using Values = std::map<std::string, std::string>;

template <class Table>
class Listing {
 public:
  Listing(Values& values, std::string key, const Table& table)
      : values_(&values), key_(std::move(key)), table_(&table) {}

  template <class Member>
  const Listing& operator()(const char* name, Member Table::* member) const {
    static const Table usual{};
    if (table_->*member != usual.*member) (*values_)[key_ + '.' + name] = spelt(table_->*member);
    return *this;
  }

 private:
  Values* values_;
  std::string key_;
  const Table* table_;
};

void list(Values& values, const std::string& key, const Shape& shape);
/// The colliders, bodies, cloths and soft bodies.
void list_solids(Values& values, const Scene& scene);

}  // namespace myriad::io
