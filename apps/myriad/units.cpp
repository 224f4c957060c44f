#include "units.hpp"

#include <fast_float/fast_float.h>
#include <fmt/format.h>
#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <cmath>

#include "myriad/error.hpp"

namespace myriad::app {
namespace {

struct Unit {
  std::string_view name;
  double bytes;
};

constexpr std::array<Unit, 10> size_units{{{"", 1},
                                           {"B", 1},
                                           {"KiB", 0x1p10},
                                           {"MiB", 0x1p20},
                                           {"GiB", 0x1p30},
                                           {"TiB", 0x1p40},
                                           {"kB", 1e3},
                                           {"MB", 1e6},
                                           {"GB", 1e9},
                                           {"TB", 1e12}}};

bool same_letters(std::string_view a, std::string_view b) {
  return std::ranges::equal(
      a, b, [](unsigned char x, unsigned char y) { return std::tolower(x) == std::tolower(y); });
}

}  // namespace

std::uint64_t parse_size(std::string_view option, const std::string& text) {
  double number = 0;
  const char* end = text.data() + text.size();
  std::string_view suffix(fast_float::from_chars(text.data(), end, number).ptr, end);
  if (suffix.starts_with(' ')) suffix.remove_prefix(1);
  for (const Unit& unit : size_units) {
    const double bytes = number * unit.bytes;
    if (same_letters(unit.name, suffix) && bytes >= 1 && bytes < 0x1p63)
      return static_cast<std::uint64_t>(std::round(bytes));
  }
  throw InputError(
      fmt::format("{}: \"{}\" is not a size; write it like 65536, 256KiB, 128MiB or 1.5GB", option, text));
}

std::uint64_t parse_count(std::string_view option, const std::string& text) {
  std::uint64_t count = 0;
  const char* end = text.data() + text.size();
  const auto result = std::from_chars(text.data(), end, count);
  if (result.ec == std::errc{} && result.ptr == end) return count;
  throw InputError(fmt::format("{}: \"{}\" is not a count; write a whole number like 1000", option, text));
}

std::string format_size(std::uint64_t bytes) {
  constexpr std::array names{"B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
  auto amount = static_cast<double>(bytes);
  std::size_t unit = 0;
  for (; amount >= 1024; ++unit) amount /= 1024;
  return fmt::format("{:.4g} {}", amount, names.at(unit));
}

std::string format_count(std::uint64_t count) {
  if (count < 1000) return std::to_string(count);
  return fmt::format("{},{:03}", format_count(count / 1000), count % 1000);
}

std::string format_duration(double seconds) {
  const double whole = std::round(seconds);
  const double minutes = std::floor(whole / 60);
  if (minutes < 1) return fmt::format("{:.0f} s", whole);
  if (minutes < 60) return fmt::format("{:.0f} min {:02.0f} s", minutes, std::fmod(whole, 60));
  return fmt::format("{:.0f} h {:02.0f} min", std::floor(minutes / 60), std::fmod(minutes, 60));
}

}  // namespace myriad::app
