#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace myriad::io {

/// A value of a scene file. Unlike the TOML library's nodes, it can also come from an override.
struct Node {
  struct Table {};
  struct List {};
  struct Date {};

  std::variant<Table, List, Date, bool, std::int64_t, double, std::string> value{};
  std::string origin{};          ///< "FILE:LINE", or the override
  std::string name{};            ///< Its key, if it is in a table
  std::vector<Node> children{};  ///< Of a table or a list

  bool is_table() const { return std::holds_alternative<Table>(value); }
  bool is_list() const { return std::holds_alternative<List>(value); }

  /// The child's index, or children.size() if there is none.
  std::size_t index_of(std::string_view child) const {
    return static_cast<std::size_t>(std::ranges::find(children, child, &Node::name) - children.begin());
  }
};

/// Deeper than any key of a scene.
inline constexpr std::size_t max_depth = 16;

}  // namespace myriad::io
