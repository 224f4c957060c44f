#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace myriad::gpu {

/// The names, numbers and single marks of WGSL text, as views into it. Line comments are passed over.
std::vector<std::string_view> split_words(std::string_view wgsl);

/// What the text declares at module scope, and at which offset.
std::map<std::string, std::size_t, std::less<>> declared_names(std::string_view wgsl);

bool is_identifier(std::string_view word);

}  // namespace myriad::gpu
