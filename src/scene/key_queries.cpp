#include "scene/key_queries.hpp"

#include <algorithm>

#include "scene/key_table.hpp"

namespace myriad::scene {
namespace {

void collect_tables(std::vector<Table>& tables, const Table& table) {
  if (std::ranges::count(tables, table.heading, &Table::heading) > 0) return;
  tables.push_back(table);
  for (const Key& key : table.keys) {
    if (const auto* nested = std::get_if<Nested>(&key.member)) collect_tables(tables, nested->defaults());
    if (const auto* sides = std::get_if<SlidingSides>(&key.member)) collect_tables(tables, table_of(*sides));
  }
}

void collect_set_keys(std::vector<std::string>& found, unsigned wanted, const std::string& path,
                      const Table& table) {
  for (const Key& key : table.keys) {
    const std::string full = member_key(path, key.name);
    const auto* nested = std::get_if<Nested>(&key.member);
    if (key.has(wanted) && (nested != nullptr ? nested->size > 0 : !key.is_default)) found.push_back(full);
    for (std::size_t index = 0; nested != nullptr && index < nested->size; ++index)
      collect_set_keys(found, wanted, entry_key(full, *nested, index), nested->at(index));
  }
}

}  // namespace

std::vector<Table> every_table() {
  static const Scene scene;
  static const Sheet sheet;
  static const Box box;
  static const Sphere sphere;
  std::vector<Table> tables;
  for (const Table& table : {table_of(scene), table_of(sheet), table_of(box), table_of(sphere)})
    collect_tables(tables, table);
  return tables;
}

std::vector<std::string> keys_set_with(unsigned wanted, const Scene& scene) {
  std::vector<std::string> found;
  collect_set_keys(found, wanted, "", table_of(scene));
  return found;
}

}  // namespace myriad::scene
