#pragma once

// Scenes in TOML. Part of the library myriad::io.

#include <cstddef>
#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "myriad/error.hpp"
#include "myriad/export.hpp"
#include "myriad/mesh_file.hpp"
#include "myriad/scene.hpp"

namespace myriad {

inline constexpr std::size_t max_scene_file_bytes = std::size_t{1} << 20;

/// Points that a scene names as it would a file.
using NamedPoints = std::map<std::string, Points>;

/// A valid scene, and where its values came from.
class MYRIAD_IO_API SceneFile {
 public:
  Scene scene{};
  std::vector<MeshFile> meshes{};  ///< Those that it names, each once

  /// "FILE:LINE: KEY: CAUSE", for an error that World or estimate found in this scene.
  std::string locate(const SceneError& error) const;

 private:
  friend MYRIAD_IO_API SceneFile parse_scene(std::string_view text, const std::string& name,
                                             const std::vector<std::string>& overrides, NamedPoints points);

  std::map<std::string, std::string> origins_;
};

/// Reads and validates a scene, after applying each override, "KEY=VALUE", in order.
/// Throws an InputError that gives the file, line, key and cause.
MYRIAD_IO_API SceneFile load_scene(const std::filesystem::path& path,
                                   const std::vector<std::string>& overrides = {});

/// As load_scene, from text. Errors give `name` as the file, and the scene's paths start from its folder.
MYRIAD_IO_API SceneFile parse_scene(std::string_view text, const std::string& name = "scene",
                                    const std::vector<std::string>& overrides = {}, NamedPoints points = {});

/// Reads the keys of one table of [[bodies]], for World::spawn. Paths start from the working folder.
MYRIAD_IO_API Body parse_body(std::string_view text, const Scene& scene);

}  // namespace myriad
