#pragma once

#include <string>
#include <string_view>

namespace myriad::io {

/// Takes whole groups of four characters off the front of `text`, until they give at least `bytes` or the
/// text ends. Spaces are passed over, and padding may end any group. Throws an InputError for any other
/// character.
std::string take_base64(std::string_view& text, std::size_t bytes = std::string::npos);

}  // namespace myriad::io
