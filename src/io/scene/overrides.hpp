#pragma once

#include <string>
#include <string_view>

#include "io/scene/node.hpp"

namespace myriad::io {

/// Applies "KEY=VALUE" to the scene of `file`, creating the tables on its way. Throws an InputError.
void apply_override(Node& root, std::string_view assignment, const std::string& file);

}  // namespace myriad::io
