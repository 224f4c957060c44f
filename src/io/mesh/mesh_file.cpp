#include "myriad/mesh_file.hpp"

#include <assimp/DefaultIOSystem.h>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/postprocess.h>
#include <fmt/format.h>

#include <assimp/Importer.hpp>
#include <cmath>
#include <span>

#include "geometry/triangles.hpp"
#include "io/mesh/flatten.hpp"
#include "io/mesh/formats.hpp"
#include "io/mesh/weld.hpp"

namespace myriad {
namespace {

/// Gives Assimp the prepared bytes for the mesh's file, and the disk for the buffers that it names.
class PreparedFiles final : public Assimp::IOSystem {
 public:
  PreparedFiles(std::string name, std::string_view bytes) : name_(std::move(name)), bytes_(bytes) {}

  bool Exists(const char* name) const override { return name == name_ || disk_.Exists(name); }

  char getOsSeparator() const override { return disk_.getOsSeparator(); }
  void Close(Assimp::IOStream* stream) override { delete stream; }

  Assimp::IOStream* Open(const char* name, const char* mode) override {
    if (name == name_)
      return new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(bytes_.data()), bytes_.size());
    std::error_code ignored;
    return std::filesystem::is_regular_file(name, ignored) ? disk_.Open(name, mode) : nullptr;
  }

 private:
  Assimp::DefaultIOSystem disk_;
  std::string name_;
  std::string_view bytes_;
};

// Before Assimp's triangulation, which trusts both.
void check_vertices_and_indices(const aiMesh& mesh) {
  if (mesh.mVertices == nullptr) throw InputError("has faces without vertices");
  for (unsigned index = 0; index < mesh.mNumVertices; ++index) {
    const aiVector3D& at = mesh.mVertices[index];
    if (!std::isfinite(at.x) || !std::isfinite(at.y) || !std::isfinite(at.z))
      throw InputError(
          fmt::format("vertex {} is [{}, {}, {}], which is not finite", index, at.x, at.y, at.z));
  }
  for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces))
    for (const unsigned index : std::span(face.mIndices, face.mNumIndices))
      if (index >= mesh.mNumVertices)
        throw InputError(
            fmt::format("a face has vertex {}, but there are only {}", index, mesh.mNumVertices));
}

MeshData read_with_assimp(const std::filesystem::path& path, const std::string& bytes,
                          const AnimationChoice& animation) {
  Assimp::Importer importer;
  importer.SetIOHandler(new PreparedFiles(path.string(), bytes));
  const auto require = [&](const aiScene* scene) -> const aiScene& {
    if (scene == nullptr || scene->mRootNode == nullptr)
      throw InputError(fmt::format("is damaged or truncated: {}", importer.GetErrorString()));
    return *scene;
  };
  const aiScene& polygons = require(importer.ReadFile(path.string(), 0));
  for (const aiMesh* mesh : std::span(polygons.mMeshes, polygons.mNumMeshes))
    check_vertices_and_indices(*mesh);
  return io::flatten(require(importer.ApplyPostProcessing(aiProcess_Triangulate)), animation);
}

}  // namespace

MeshFile load_mesh(const std::filesystem::path& path, const AnimationChoice& animation) try {
  std::string extension = io::lower_case(path.extension().string());
  const bool is_gltf = extension == ".gltf" || extension == ".glb";
  if (!is_gltf && extension != ".obj" && extension != ".stl" && extension != ".ply")
    throw InputError("a mesh's name must end in .obj, .stl, .ply, .gltf or .glb");
  std::string bytes = io::read_whole_file(path, max_mesh_file_bytes);
  if (bytes.starts_with("version https://git-lfs"))
    throw InputError("is a Git LFS pointer; fetch the file itself");
  MeshFile file;
  if (extension == ".obj") file.vertices_read = io::prepare_obj(bytes);
  if (extension == ".stl") io::prepare_stl(bytes);
  if (extension == ".ply") io::prepare_ply(bytes);
  if (is_gltf) {
    io::prepare_gltf(bytes);
    extension = bytes.starts_with("glTF") ? ".glb" : ".gltf";
  }

  MeshData data =
      read_with_assimp(std::filesystem::path(path).replace_extension(extension), bytes, animation);
  if (data.triangles.empty()) throw InputError("has no triangles");
  if (file.vertices_read == 0) file.vertices_read = data.vertices.size();
  file.dropped_triangles = io::weld(data);
  if (data.triangles.empty())
    throw InputError(fmt::format("has no triangles but {} degenerate ones", file.dropped_triangles));
  data.file = path.string();
  file.data = std::make_shared<const MeshData>(std::move(data));
  const geometry::Triangles surface = geometry::triangles_of(Mesh{.data = file.data});
  file.open_edges = geometry::count_open_edges(surface);
  file.volume = geometry::mass_properties_of(surface).volume;
  return file;
} catch (const InputError& error) {
  throw InputError(fmt::format("{}: {}", path.string(), error.what()));
}

}  // namespace myriad
