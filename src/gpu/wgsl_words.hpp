#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace myriad::gpu {

/// The names, numbers and single marks of WGSL text, as views into it. Line comments are passed over.
std::vector<std::string_view> split_words(std::string_view wgsl);

/// What the text declares at module scope, and at which offset.
std::map<std::string, std::size_t, std::less<>> declared_names(std::string_view wgsl);

using Names = std::set<std::string_view>;

/// The words that stand before a bracket, attributes aside: functions and types.
Names called_names(std::string_view wgsl);

/// The text with `prefix` before each of the names, except where it is a struct's member or an attribute.
std::string with_prefix(std::string_view prefix, const Names& names, std::string_view wgsl);

bool is_identifier(std::string_view word);

}  // namespace myriad::gpu
