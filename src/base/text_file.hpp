#pragma once

#include <filesystem>
#include <string>

#include "myriad/export.hpp"

namespace myriad::base {

/// The file's bytes, and at most `limit` + 1 of them. Throws an InputError if it cannot be read.
MYRIAD_INTERNAL_API std::string read_up_to(const std::filesystem::path& path, std::size_t limit);

}  // namespace myriad::base
