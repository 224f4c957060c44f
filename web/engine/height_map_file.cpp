#include "myriad/error.hpp"
#include "myriad/height_map.hpp"

myriad::HeightMap myriad::load_height_map(const std::filesystem::path& path,
                                          const std::optional<Box>& /*box*/) {
  throw InputError(path.string() +
                   ": the page cannot read height maps; run this scene with the myriad program");
}
