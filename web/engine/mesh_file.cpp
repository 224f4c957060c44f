#include "myriad/mesh_file.hpp"

#include "myriad/error.hpp"
#include "myriad/points_file.hpp"

// Meshes are read by Assimp, which is not packaged for WebAssembly.
myriad::MeshFile myriad::load_mesh(const std::filesystem::path& path, const AnimationChoice& /*animation*/) {
  throw InputError(path.string() +
                   ": the browser build cannot read mesh files; use a box, a sphere or a sheet, or run this "
                   "scene with the myriad program");
}

myriad::Points myriad::load_points(const std::filesystem::path& path) {
  throw InputError(path.string() +
                   ": the page cannot read files of points; run this scene with the myriad program");
}
