#pragma once
// Pieces of the text files that users bring.

#include <algorithm>
#include <charconv>
#include <filesystem>
#include <optional>
#include <sstream>
#include <string>
#include <string_view>

namespace myriad::io {

/// Less any byte order mark of UTF-8. Throws an InputError, which does not name the file, unless it is there,
/// is not empty and has at most `limit` bytes.
std::string read_whole_file(const std::filesystem::path& path, std::size_t limit);

/// Of ASCII letters.
std::string lower_case(std::string text);

template <class Number>
std::optional<Number> number_in(std::string_view word) {
  if (word.starts_with('+')) word.remove_prefix(1);
  Number number{};
  const char* const last = std::to_address(word.end());
  if constexpr (requires { std::from_chars(last, last, number); }) {
    const auto [end, error] = std::from_chars(std::to_address(word.begin()), last, number);
    return error == std::errc{} && end == last ? std::optional(number) : std::nullopt;
  } else {  // Emscripten's libc++ has it only for integers.
    std::istringstream stream{std::string(word)};
    return stream >> std::noskipws >> number && stream.eof() ? std::optional(number) : std::nullopt;
  }
}

/// These take a piece off the front of `text`.
inline std::string_view take_line(std::string_view& text) {
  const auto is_break = [](char c) { return c == '\n' || c == '\r'; };
  const std::string_view line(text.begin(), std::ranges::find_if(text, is_break));
  text.remove_prefix(line.size());
  if (!text.empty()) text.remove_prefix(text.starts_with("\r\n") ? 2 : 1);
  return line;
}

inline std::string_view take_word(std::string_view& text) {
  const auto is_space = [](unsigned char c) { return c <= ' '; };
  text = {std::ranges::find_if_not(text, is_space), text.end()};
  const std::string_view word(text.begin(), std::ranges::find_if(text, is_space));
  text.remove_prefix(word.size());
  return word;
}

}  // namespace myriad::io
