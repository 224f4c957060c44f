#pragma once

// Other people's measurements, which are kept outside the project.

#include <filesystem>
#include <optional>
#include <string_view>
#include <vector>

namespace myriad::test {

using Rows = std::vector<std::vector<double>>;

/// $MYRIAD_REFERENCE_DIR/FOLDER/NAME; empty if that variable is not set.
std::optional<std::filesystem::path> reference_path(std::string_view folder, std::string_view name);

/// The rows below the header of $MYRIAD_REFERENCE_DIR/data/NAME; empty if that variable is not set.
std::optional<Rows> read_record(std::string_view name);

/// From $MYRIAD_SCENES, or else from the source tree.
std::filesystem::path scene_path(std::string_view name);

}  // namespace myriad::test
