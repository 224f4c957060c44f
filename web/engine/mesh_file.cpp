#include "myriad/mesh_file.hpp"

#include "myriad/error.hpp"

// The readers of meshes need Draco and meshoptimizer, which are not packaged for WebAssembly.
myriad::MeshFile myriad::load_mesh(const std::filesystem::path& path, const AnimationChoice& /*animation*/) {
  throw InputError(path.string() +
                   ": the browser build cannot read mesh files; use a box, a sphere or a sheet, or run this "
                   "scene with the myriad program");
}
