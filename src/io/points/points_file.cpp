#include "myriad/points_file.hpp"

#include <fmt/format.h>
#include <map>

#include "base/text_file.hpp"
#include "io/parsing/text.hpp"
#include "io/points/formats.hpp"

namespace myriad {

Points load_points(const std::filesystem::path& path) try {
  const std::string extension = io::lower_case(path.extension().string());
  const std::map<std::string, Points (*)(std::string_view)> readers{{".ply", io::read_ply_points},
                                                                    {".vtk", io::read_vtk_points},
                                                                    {".vtp", io::read_vtk_xml_points},
                                                                    {".vtu", io::read_vtk_xml_points}};
  if (!readers.contains(extension)) throw InputError("a file of points must end in .ply, .vtk, .vtp or .vtu");
  return readers.at(extension)(base::without_bom(io::read_whole_file(path, max_points_file_bytes)));
} catch (const InputError& error) {
  throw InputError(fmt::format("{}: {}", path.string(), error.what()));
}

}  // namespace myriad
