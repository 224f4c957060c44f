#include "io/scene/field.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <cmath>

#include "myriad/error.hpp"
#include "scene/key.hpp"

namespace myriad::io {
namespace {

struct Describe {
  std::string operator()(Node::Table /*unused*/) const { return "a table"; }
  std::string operator()(Node::List /*unused*/) const { return "a list"; }
  std::string operator()(Node::Date /*unused*/) const { return "a date or time"; }
  std::string operator()(const std::string& text) const { return "the text " + quote(text); }
  std::string operator()(auto scalar) const { return fmt::format("{}", scalar); }
};

}  // namespace

void Field::fail(const std::string& cause) const {
  throw SceneError(key_, cause);
}

void Field::expected(std::string_view what, std::string_view hint) const {
  fail(fmt::format("must be {}, but is {}{}{}", what, std::visit(Describe{}, node_->value),
                   hint.empty() ? "" : "; ", hint));
}

bool Field::flag() const {
  if (const auto* flag = std::get_if<bool>(&node_->value)) return *flag;
  expected("true or false");
}

double Field::number() const {
  if (const auto* number = std::get_if<double>(&node_->value)) return *number;
  if (const auto* integer = std::get_if<std::int64_t>(&node_->value)) return static_cast<double>(*integer);
  const bool is_text = std::holds_alternative<std::string>(node_->value);
  expected("a number", is_text ? "write it like 0.5 or 5e-1, with no quotes, decimal comma or unit" : "");
}

std::int64_t Field::integer() const {
  if (const auto* integer = std::get_if<std::int64_t>(&node_->value)) return *integer;
  const auto* number = std::get_if<double>(&node_->value);
  if (number == nullptr || std::trunc(*number) != *number || std::abs(*number) > 0x1p53)
    expected("a whole number");
  return static_cast<std::int64_t>(*number);
}

std::uint64_t Field::count(std::int64_t least) const {
  if (integer() < least)
    fail(least == 0 ? "must not be negative"
                    : fmt::format("must be at least {}, but is {}", least, integer()));
  return static_cast<std::uint64_t>(integer());
}

std::string Field::text() const {
  if (const auto* text = std::get_if<std::string>(&node_->value)) return *text;
  expected("text in quotes");
}

std::filesystem::path Field::path_from(const std::filesystem::path& folder) const {
  std::string name = text();
  if (name.empty()) fail("must name a file, but is empty");
  std::ranges::replace(name, '\\', '/');  // As a scene from Windows has it
  return folder / name;
}

Vec3 Field::vector() const {
  const std::vector<double> xyz = coordinates("xyz");
  return {xyz[0], xyz[1], xyz[2]};
}

std::vector<double> Field::coordinates(std::string_view axes) const {
  std::string form;
  for (const char axis : axes) form.append(form.empty() ? "[" : ", ").push_back(axis);
  form += ']';
  if (!node_->is_list()) expected(form);
  const std::size_t count = node_->children.size();
  if (count != axes.size()) {
    std::string_view hint;
    if (count > 3) hint = "; is there a decimal comma?";
    if (count + 1 == axes.size()) hint = "; y is needed in two dimensions too";
    fail(fmt::format("must be {} numbers, {}, but has {}{}", axes.size(), form, count, hint));
  }
  std::vector<double> numbers;
  for (const Field& element : list()) numbers.push_back(element.number());
  return numbers;
}

std::size_t Field::choice(const Words& choices) const {
  const auto* word = std::get_if<std::string>(&node_->value);
  if (word == nullptr) expected(list_words(choices));
  const auto found = std::ranges::find(choices, *word);
  if (found != choices.end()) return static_cast<std::size_t>(found - choices.begin());
  const auto nearest = nearest_word(*word, choices);
  expected(list_words(choices), nearest ? fmt::format("did you mean {}?", quote(*nearest)) : "");
}

std::vector<Field> Field::list() const {
  if (!node_->is_list()) expected("a list in square brackets");
  std::vector<Field> elements;
  elements.reserve(node_->children.size());
  for (const Node& child : node_->children)
    elements.emplace_back(child, scene::element_key(key_, elements.size()));
  return elements;
}

std::vector<Field> Field::tables() const {
  if (node_->is_table())
    fail(fmt::format("is a list of tables; write [[{0}]] with double brackets, or {0}[0] in --set", key_));
  return list();
}

void Field::require_table() const {
  if (node_->is_list())
    expected("one table", "its heading takes single brackets, and an inline table braces");
  if (!node_->is_table()) expected("a table");
}

Words Field::names() const {
  require_table();
  Words names;
  for (const Node& child : node_->children) names.emplace_back(child.name);
  return names;
}

std::optional<Field> Field::find(std::string_view name) const {
  require_table();
  const std::size_t index = node_->index_of(name);
  if (index == node_->children.size()) return std::nullopt;
  return Field(node_->children[index], scene::member_key(key_, name));
}

Field Field::require(std::string_view name) const {
  if (const auto member = find(name)) return *member;
  throw SceneError(scene::member_key(key_, name), "is required, but missing");
}

std::vector<Field> Field::tables_in(std::string_view name) const {
  const auto member = find(name);
  return member ? member->tables() : std::vector<Field>{};
}

std::string_view Field::one_of(const Words& names) const {
  Words present;
  std::ranges::copy_if(names, std::back_inserter(present), [&](auto name) { return find(name).has_value(); });
  if (present.empty()) fail("needs one of " + list_words(names));
  if (present.size() > 1)
    fail(fmt::format("has both {} and {}; give each a table of its own", quote(present[0]),
                     quote(present[1])));
  return present.front();
}

}  // namespace myriad::io
