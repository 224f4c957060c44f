#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace myriad::io {

using Words = std::vector<std::string_view>;

/// The known word that `word` is most likely a misspelling of, if any is near.
std::optional<std::string_view> nearest_word(std::string_view word, const Words& known);

/// "a", "b" or "c"
std::string list_words(const Words& words);

/// In quotes, cut short if long, and with control characters made harmless to a terminal.
std::string quote(std::string_view text);

}  // namespace myriad::io
