#pragma once

#include <compare>
#include <cstddef>
#include <filesystem>
#include <string>

#include "myriad/export.hpp"

namespace myriad {

/// Shader text, and where it came from: a mistake in it is reported as "FILE:LINE: CAUSE".
/// For text in a C++ file write Wgsl{__FILE__, __LINE__, R"(...)"}.
struct Wgsl {
  std::string file = "wgsl";
  std::size_t first_line = 1;
  std::string text{};

  auto operator<=>(const Wgsl&) const = default;
};

inline constexpr std::size_t max_wgsl_file_bytes = std::size_t{1} << 18;

/// Reads a file in UTF-8. Throws an InputError if it cannot be read or is too long.
MYRIAD_API Wgsl load_wgsl(const std::filesystem::path& path);

}  // namespace myriad
