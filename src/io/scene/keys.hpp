#pragma once

#include <string>
#include <string_view>

#include "io/scene/spelling.hpp"

namespace myriad::io {

/// Of the domain: by axis, the least side first.
Words side_names();

/// The keys, and those that say how plain particles move.
Words with_motion_keys(Words keys);

/// Throws a SceneError unless the table at `table`, such as "fluid.volumes[0]", takes the key `name`.
void check_key(const std::string& table, std::string_view name);

}  // namespace myriad::io
