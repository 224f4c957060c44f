#pragma once

#include <string>
#include <string_view>

namespace myriad::io {

/// "KEY: CAUSE" for a line that the TOML parser refused with `complaint`. Names the usual slips of
/// typing and pasting, which the parser only knows as an unexpected character.
std::string explain_syntax(std::string_view line, std::string_view complaint);

}  // namespace myriad::io
