#include "gpu/wgsl_words.hpp"

#include <algorithm>
#include <array>

namespace myriad::gpu {
namespace {

constexpr std::string_view letters = "0123456789_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
constexpr std::string_view spaces = " \t\n\v\f";

}  // namespace

std::vector<std::string_view> split_words(std::string_view wgsl) {
  std::vector<std::string_view> words;
  for (std::size_t at = wgsl.find_first_not_of(spaces); at < wgsl.size();
       at = wgsl.find_first_not_of(spaces, at)) {
    if (wgsl.substr(at, 2) == "//") {
      at = wgsl.find('\n', at);
    } else {
      words.push_back(wgsl.substr(at, std::max<std::size_t>(wgsl.find_first_not_of(letters, at) - at, 1)));
      at += words.back().size();
    }
  }
  return words;
}

std::map<std::string, std::size_t, std::less<>> declared_names(std::string_view wgsl) {
  constexpr std::array<std::string_view, 6> keywords{"alias", "const", "fn", "override", "struct", "var"};
  std::map<std::string, std::size_t, std::less<>> names;
  int depth = 0;
  bool expects_name = false;
  bool in_address_space = false;
  for (const std::string_view word : split_words(wgsl)) {
    if (word == "{" || word == "}") {
      depth += word == "{" ? 1 : -1;
    } else if (!expects_name) {
      expects_name = depth == 0 && std::ranges::count(keywords, word) > 0;
    } else if (word == "<" || in_address_space) {
      in_address_space = word != ">";
    } else {
      names.emplace(word, word.data() - wgsl.data());
      expects_name = false;
    }
  }
  return names;
}

Names called_names(std::string_view wgsl) {
  const std::vector<std::string_view> words = split_words(wgsl);
  Names names;
  for (std::size_t at = 1; at + 1 < words.size(); ++at)
    if (words[at - 1] != "@" && words[at + 1] == "(") names.insert(words[at]);
  return names;
}

std::string with_prefix(std::string_view prefix, const Names& names, std::string_view wgsl) {
  const std::vector<std::string_view> words = split_words(wgsl);
  std::string text;
  std::size_t copied = 0;
  bool in_struct = false;
  for (std::size_t at = 0; at < words.size(); ++at) {
    in_struct = words[at] == "struct" || (in_struct && words[at] != "}");
    const bool is_selected = at > 0 && (words[at - 1] == "." || words[at - 1] == "@");
    const bool is_member = in_struct && at + 1 < words.size() && words[at + 1] == ":";
    if (is_selected || is_member || !names.contains(words[at])) continue;
    const std::size_t start = words[at].data() - wgsl.data();
    text.append(wgsl.substr(copied, start - copied)).append(prefix);
    copied = start;
  }
  return text.append(wgsl.substr(copied));
}

bool is_identifier(std::string_view word) {
  return !word.empty() && word.find_first_not_of(letters) == std::string_view::npos && word.front() > '9';
}

}  // namespace myriad::gpu
