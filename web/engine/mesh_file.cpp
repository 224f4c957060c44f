#include "myriad/mesh_file.hpp"

#include "myriad/error.hpp"

// Meshes are read by Assimp, which is not packaged for WebAssembly.
myriad::MeshFile myriad::load_mesh(const std::filesystem::path& path, const AnimationChoice& /*animation*/) {
  throw InputError(path.string() +
                   ": the browser build cannot read mesh files; use a box, a sphere or a sheet, or run this "
                   "scene with the myriad program");
}
