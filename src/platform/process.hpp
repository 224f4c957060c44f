#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "myriad/export.hpp"

namespace myriad::platform {

MYRIAD_INTERNAL_API std::filesystem::path program_path();
/// The file that holds the core's code, which is the program if it has linked the objects.
MYRIAD_INTERNAL_API std::filesystem::path core_library_path();

/// Those of the machine's cores on which this thread may run. A launcher may have bound it to fewer than all.
std::size_t usable_cores();

/// Sets a variable of the environment, unless it is set. Call it before any thread starts.
MYRIAD_INTERNAL_API void set_default_variable(const char* name, const std::string& value);

/// The width of the terminal that shows the standard error, if one does.
MYRIAD_INTERNAL_API std::optional<std::size_t> terminal_columns();

/// The file name of the shared library `stem`, such as libstem.so.
MYRIAD_INTERNAL_API std::string library_name(std::string_view stem);
/// Loads a library for good, and finds a function in it. Throws an Error with the system's cause.
MYRIAD_INTERNAL_API void* load_function(const std::filesystem::path& library, const char* name);
/// Null unless the Vulkan loader is in the process already, and has that function.
void* find_vulkan_function(const char* name);

}  // namespace myriad::platform
