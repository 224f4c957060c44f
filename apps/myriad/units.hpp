#pragma once

// Quantities as people type and read them. A parser's InputError names `option`.

#include <cstdint>
#include <string>
#include <string_view>

namespace myriad::app {

/// Bytes, from "65536", "256KiB" or "1.5 GB".
std::uint64_t parse_size(std::string_view option, const std::string& text);
std::uint64_t parse_count(std::string_view option, const std::string& text);

/// "1.5 GiB"
std::string format_size(std::uint64_t bytes);
/// "1,500,000"
std::string format_count(std::uint64_t count);
/// "2 min 05 s"
std::string format_duration(double seconds);

}  // namespace myriad::app
