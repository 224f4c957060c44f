#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "myriad/export.hpp"

namespace myriad::base {

/// The file's bytes. Throws an InputError, which leaves it to the caller to name the file, if it cannot be
/// read or has more than `max_bytes`.
MYRIAD_INTERNAL_API std::string read_file(const std::filesystem::path& path, std::size_t max_bytes);

inline std::string_view without_bom(std::string_view text) {
  constexpr std::string_view bom = "\xEF\xBB\xBF";
  return text.substr(text.starts_with(bom) ? bom.size() : 0);
}

/// As read_file, for text, which is taken to be UTF-8. A byte order mark is left out.
inline std::string read_text_file(const std::filesystem::path& path, std::size_t max_bytes) {
  return std::string(without_bom(read_file(path, max_bytes)));
}

}  // namespace myriad::base
