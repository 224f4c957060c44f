#pragma once

#define WIN32_LEAN_AND_MEAN
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>

#include <system_error>

namespace myriad::platform {

inline std::error_code last_error() {
  return {static_cast<int>(GetLastError()), std::system_category()};
}

/// In wide characters.
inline constexpr DWORD longest_path = 32768;

}  // namespace myriad::platform
