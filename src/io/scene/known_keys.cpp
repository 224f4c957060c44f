#include "io/scene/known_keys.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "myriad/error.hpp"
#include "scene/key_queries.hpp"

namespace myriad::io {
namespace {

bool takes_key(const scene::Table& table, std::string_view name) {
  return std::ranges::count(table.keys, name, &scene::Key::name) > 0;
}

std::string advice(const scene::Table& table, std::string_view name) {
  std::string headings;
  for (const scene::Table& other : scene::every_table())
    if (takes_key(other, name)) headings.append(headings.empty() ? "" : " or ").append(other.heading);
  Words known;
  for (const scene::Key& key : table.keys) known.push_back(key.name);
  const auto nearest = nearest_word(name, known);
  const std::string guess = nearest ? fmt::format("did you mean {}?", quote(*nearest)) : "";
  if (!headings.empty()) return fmt::format("it belongs in {}{}{}", headings, nearest ? ", or " : "", guess);
  return nearest ? guess : "expected " + list_words(known);
}

}  // namespace

void require_known_keys(const Field& field, const scene::Table& table) {
  for (const std::string_view name : field.names())
    if (!takes_key(table, name))
      throw SceneError(scene::member_key(field.key(), name),
                       fmt::format("unknown key in {}; {}", table.heading, advice(table, name)));
}

}  // namespace myriad::io
