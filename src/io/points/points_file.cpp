#include "myriad/points_file.hpp"

#include <fmt/format.h>

#include "io/parsing/text.hpp"
#include "io/points/formats.hpp"

namespace myriad {

Points load_points(const std::filesystem::path& path) try {
  const std::string extension = io::lower_case(path.extension().string());
  if (extension != ".ply" && extension != ".vtk")
    throw InputError("a file of points must end in .ply, or in .vtk for the legacy format");
  const std::string bytes = io::read_whole_file(path, max_points_file_bytes);
  return extension == ".ply" ? io::read_ply_points(bytes) : io::read_vtk_points(bytes);
} catch (const InputError& error) {
  throw InputError(fmt::format("{}: {}", path.string(), error.what()));
}

}  // namespace myriad
