#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/parsing/spelling.hpp"
#include "io/scene/node.hpp"
#include "myriad/scene.hpp"

namespace myriad::io {

/// A node under its full key. Each way to read it throws a SceneError if the node is something else.
class Field {
 public:
  Field(const Node& node, std::string key) : node_(&node), key_(std::move(key)) {}

  [[noreturn]] void fail(const std::string& cause) const;

  const std::string& key() const { return key_; }
  template <class Value>
  bool holds() const {
    return std::holds_alternative<Value>(node_->value);
  }

  bool flag() const;
  double number() const;
  std::int64_t integer() const;
  /// A whole number of at least `least`, which is not negative.
  std::uint64_t count(std::int64_t least) const;
  std::string text() const;
  /// The file that the text names.
  std::filesystem::path path_from(const std::filesystem::path& folder) const;
  Vec3 vector() const;
  /// One number for each letter of `axes`.
  std::vector<double> coordinates(std::string_view axes) const;
  /// The index of the text in `choices`.
  std::size_t choice(const Words& choices) const;
  std::vector<Field> list() const;
  std::vector<Field> tables() const;

  /// The keys of a table.
  Words names() const;
  std::optional<Field> find(std::string_view name) const;
  Field require(std::string_view name) const;
  /// Those of a member that may be left out.
  std::vector<Field> tables_in(std::string_view name) const;
  /// Which one of `names` the table holds.
  std::string_view one_of(const Words& names) const;

 private:
  void require_table() const;
  [[noreturn]] void expected(std::string_view what, std::string_view hint = "") const;

  const Node* node_;
  std::string key_;
};

}  // namespace myriad::io
