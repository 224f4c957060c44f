#pragma once

#include <filesystem>
#include <memory>
#include <string_view>
#include <system_error>

#include "myriad/export.hpp"

namespace myriad::platform {

/// Waits until a file's contents are on the disk.
MYRIAD_INTERNAL_API std::error_code sync_to_disk(const std::filesystem::path& file);

/// It lasts until its last copy is destroyed, or the process ends in any way.
using FolderLock = std::shared_ptr<void>;

/// Null if the folder is not there or its file system has no locks, or if it `is_taken`.
MYRIAD_INTERNAL_API FolderLock lock_folder(const std::filesystem::path& folder, bool& is_taken);

/// The absolute path of the first program of that name on the PATH, or an empty one.
MYRIAD_INTERNAL_API std::filesystem::path find_program(std::string_view name);

}  // namespace myriad::platform
