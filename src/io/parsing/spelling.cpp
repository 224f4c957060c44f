#include "io/parsing/spelling.hpp"

#include <algorithm>
#include <cctype>
#include <numeric>
#include <utility>

namespace myriad::io {
namespace {

/// The optimal string alignment distance: insertions, deletions, substitutions and swaps of neighbours.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), std::size_t{0});
  std::vector<std::size_t> above = row;
  for (std::size_t i = 1; i <= a.size(); ++i) {
    const std::vector<std::size_t> two_above = std::exchange(above, row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
        row[j] = std::min(row[j], two_above[j - 2] + 1);
    }
  }
  return row.back();
}

}  // namespace

std::optional<std::string_view> nearest_word(std::string_view word, const Words& known) {
  std::string lower(word);
  std::ranges::transform(lower, lower.begin(), [](unsigned char c) { return std::tolower(c); });
  std::optional<std::string_view> nearest;
  std::size_t least = std::string::npos;
  for (const std::string_view candidate : known) {
    const std::size_t distance = edit_distance(lower, candidate);
    const bool part =
        std::min(lower.size(), candidate.size()) >= 3 &&
        (candidate.find(lower) != std::string::npos || lower.find(candidate) != std::string::npos);
    if (distance < least && (part || 3 * distance <= std::max(lower.size(), candidate.size()))) {
      least = distance;
      nearest = candidate;
    }
  }
  return nearest;
}

std::string list_words(const Words& words) {
  std::string list;
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (i > 0) list += i + 1 < words.size() ? ", " : " or ";
    list += quote(words[i]);
  }
  return list;
}

std::string quote(std::string_view text) {
  constexpr std::size_t max_shown = 100;
  std::string shown(text.substr(0, max_shown));
  std::ranges::replace_if(shown, [](unsigned char c) { return c < ' '; }, '?');
  return '"' + shown + (text.size() > max_shown ? "...\"" : "\"");
}

}  // namespace myriad::io
