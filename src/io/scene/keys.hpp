#pragma once

#include <string>
#include <string_view>

namespace myriad::io {

/// Throws a SceneError unless the table at `table`, such as "fluid.volumes[0]", takes the key `name`.
void check_key(const std::string& table, std::string_view name);

}  // namespace myriad::io
