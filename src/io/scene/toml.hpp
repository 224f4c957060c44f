#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "io/scene/node.hpp"

namespace myriad::io {

/// Throws an InputError with the file, line and cause.
Node parse_toml(std::string_view text, const std::string& file);

/// One value, as it would stand after "=", or nothing if the text is not one.
std::optional<Node> parse_toml_value(std::string_view text, const std::string& origin);

}  // namespace myriad::io
