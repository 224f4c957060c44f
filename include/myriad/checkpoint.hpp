#pragma once
// A world in a file. Part of the library myriad::io.

#include <filesystem>

#include "myriad/export.hpp"
#include "myriad/world.hpp"

namespace myriad {

/// Streams the whole state into one file, which appears only once it is complete. Throws an OutputError.
MYRIAD_IO_API void save_checkpoint(const World& world, const std::filesystem::path& path);

/// The world as it was saved, under this device's limits and memory. The scene must be the same but for its
/// duration. Throws an InputError that names the cause if it is not, or if the file is damaged or too new.
MYRIAD_IO_API World load_checkpoint(const Device& device, const Scene& scene,
                                    const std::filesystem::path& path);

}  // namespace myriad
