#include "scene/key.hpp"

namespace myriad::scene {
namespace {

struct SameValue {
  const Member* other;

  template <class Value>
  bool operator()(Value* value) const {
    return *value == *std::get<Value*>(*other);
  }
  bool operator()(Choice choice) const { return *choice.index == *std::get<Choice>(*other).index; }
  bool operator()(const auto& /*composite*/) const { return false; }
};

Table headed(Table table, std::string_view heading) {
  if (!heading.empty()) table.heading = heading;
  return table;
}

}  // namespace

Table Nested::at(std::size_t index) const {
  return headed(entry(holder, index), heading);
}

Table Nested::defaults() const {
  return headed(blank(), heading);
}

void mark_defaults(Table& table, const Table& defaults) {
  for (std::size_t row = 0; row < table.keys.size(); ++row)
    table.keys[row].is_default = std::visit(SameValue{&defaults.keys[row].member}, table.keys[row].member);
}

std::string member_key(const std::string& table, std::string_view name) {
  return table + (table.empty() ? "" : ".") + std::string(name);
}

std::string element_key(const std::string& list, std::size_t index) {
  return list + '[' + std::to_string(index) + ']';
}

std::string entry_key(const std::string& key, const Nested& nested, std::size_t index) {
  return nested.count == Nested::Count::list ? element_key(key, index) : key;
}

}  // namespace myriad::scene
