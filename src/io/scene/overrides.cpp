#include "io/scene/overrides.hpp"

#include <fmt/format.h>
#include <optional>
#include <ranges>
#include <utility>

#include "io/parsing/spelling.hpp"
#include "io/parsing/text.hpp"
#include "io/scene/toml.hpp"
#include "myriad/error.hpp"
#include "scene/key.hpp"

namespace myriad::io {
namespace {

std::string_view trim(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
  return text.substr(0, text.find_last_not_of(" \t") + 1);
}

/// A shell strips the quotes from "open" and from ["ply", "vtk"], so bare words count as text.
Node parse_value(std::string_view text, const std::string& origin) {
  if (auto value = parse_toml_value(text, origin)) return std::move(*value);
  if (text.empty()) throw InputError(origin + ": the value is missing");
  if (text.find_first_of("[{\"'") != 0) return {.value = std::string(text), .origin = origin};
  if (text.front() != '[' || text.find_first_of("[]{}", 1) != text.size() - 1 || text.back() != ']')
    throw InputError(origin +
                     ": the value is not valid TOML; if it holds spaces or quotes, put the whole "
                     "KEY=VALUE in single quotes");
  Node list{.value = Node::List{}, .origin = origin};
  for (const auto word : std::views::split(text.substr(1, text.size() - 2), ','))
    list.children.push_back(parse_value(trim({word.begin(), word.end()}), origin));
  return list;
}

/// "a[0].b" and "a.0.b" both give a, 0, b.
std::vector<std::string> split_key(std::string_view key, const std::string& origin) {
  std::vector<std::string> parts(1);
  bool in_brackets = false;
  bool balanced = true;
  for (const char c : key) {
    if (c == '[' || c == ']') balanced &= std::exchange(in_brackets, c == '[') == (c == ']');
    if (c == '.' || c == '[') parts.emplace_back();
    if (c != '.' && c != '[' && c != ']') parts.back() += c;
  }
  if (!balanced || in_brackets || parts.size() > max_depth || std::ranges::any_of(parts, &std::string::empty))
    throw InputError(origin + ": the key must look like fluid.spacing or fluid.volumes[0].velocity");
  return parts;
}

/// The child that `part` names, added if it is new. `key` goes from the parent's to the child's.
Node& descend(Node& parent, const std::string& part, std::string& key, const std::string& origin) {
  const auto index = number_in<std::size_t>(part);
  const std::size_t count = parent.children.size();
  if (index && count == 0 && parent.is_table() && !key.empty()) parent.value = Node::List{};
  if (parent.is_list()) {
    if (!index)
      throw InputError(fmt::format("{0}: {1}: is a list; name an entry, as in {1}[0]", origin, key));
    if (*index > count)
      throw InputError(fmt::format("{}: {}: there is no entry {}; they count from 0, and {} adds one", origin,
                                   key, *index, count));
    key = scene::element_key(key, *index);
    return *index < count ? parent.children[*index] : parent.children.emplace_back(Node{.origin = origin});
  }
  if (!parent.is_table())
    throw InputError(fmt::format("{}: {}: is a single value, with no {} in it", origin, key, quote(part)));
  key = scene::member_key(key, part);
  const std::size_t found = parent.index_of(part);
  return found < count ? parent.children[found]
                       : parent.children.emplace_back(Node{.origin = origin, .name = part});
}

}  // namespace

void apply_override(Node& root, std::string_view assignment, const std::string& file) {
  const std::string origin = fmt::format("{}, --set {}", file, quote(assignment));
  const std::size_t equals = assignment.find('=');
  if (equals == std::string_view::npos)
    throw InputError(origin + ": must be KEY=VALUE, as in fluid.spacing=0.005");
  Node value = parse_value(trim(assignment.substr(equals + 1)), origin);

  Node* parent = &root;
  Node* target = &root;
  std::string key;
  for (const std::string& part : split_key(trim(assignment.substr(0, equals)), origin))
    parent = std::exchange(target, &descend(*target, part, key, origin));
  // Errors name a vector as a whole, so one new component makes it the override's.
  if (parent->is_list() && !value.is_table()) parent->origin = origin;
  value.name = target->name;
  *target = std::move(value);
}

}  // namespace myriad::io
