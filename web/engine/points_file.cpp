#include "myriad/points_file.hpp"

#include "myriad/error.hpp"

myriad::Points myriad::load_points(const std::filesystem::path& path) {
  throw InputError(path.string() +
                   ": the page cannot read files of points; run this scene with the myriad program");
}
