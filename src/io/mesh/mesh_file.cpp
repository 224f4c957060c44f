#include "myriad/mesh_file.hpp"

#include <fmt/format.h>

#include "geometry/triangles.hpp"
#include "io/mesh/formats.hpp"
#include "io/mesh/slivers.hpp"
#include "io/mesh/weld.hpp"
#include "io/parsing/text.hpp"
#include "myriad/error.hpp"

namespace myriad {
namespace {

io::ListedMesh read_listed(const std::filesystem::path& path, const std::string& extension,
                           const AnimationChoice& animation) {
  const bool is_gltf = extension == ".gltf" || extension == ".glb";
  if (!is_gltf && extension != ".obj" && extension != ".stl" && extension != ".ply")
    throw InputError("a mesh's name must end in .obj, .stl, .ply, .gltf or .glb");
  const std::string bytes = io::read_whole_file(path, max_mesh_file_bytes);
  if (bytes.starts_with("version https://git-lfs"))
    throw InputError("is a Git LFS pointer; fetch the file itself");
  if (is_gltf) return io::read_gltf(bytes, path.parent_path(), animation);
  if (!std::holds_alternative<bool>(animation)) throw InputError("has no animation");
  if (extension == ".obj") return io::read_obj(bytes);
  return extension == ".stl" ? io::read_stl(bytes) : io::read_ply_mesh(bytes);
}

/// Modelling programs keep floats, so a mesh saved as text is then the same as one saved in binary. One whose
/// edges that would bend, as in survey coordinates, keeps all its digits.
void round_to_floats_if_harmless(MeshData& mesh) {
  constexpr double harmless = 1e-5;  // Of the mean edge
  double edges = 0;
  for (const auto& [a, b, c] : mesh.triangles)
    edges += glm::distance(geometry::to_glm(mesh.vertices[a]), geometry::to_glm(mesh.vertices[b]));
  const double tolerance = harmless * edges / static_cast<double>(mesh.triangles.size());
  const auto rounded = [](const Vec3& vertex) { return glm::dvec3(glm::vec3(geometry::to_glm(vertex))); };
  const auto is_near = [&](const Vec3& vertex) {
    return glm::distance(rounded(vertex), geometry::to_glm(vertex)) <= tolerance;
  };
  if (!std::ranges::all_of(mesh.vertices, is_near)) return;
  for (Vec3& vertex : mesh.vertices) vertex = geometry::to_vec3(rounded(vertex));
}

/// Without those that name a vertex twice, which other programs refuse.
FileLayout faces_of(const io::ListedMesh& mesh) {
  FileLayout layout;
  for (std::size_t face = 0; face < mesh.triangles.size(); ++face) {
    if (const auto [a, b, c] = mesh.triangles[face]; a == b || b == c || c == a) continue;
    layout.triangles.push_back(mesh.triangles[face]);
    if (!mesh.uvs.empty()) layout.uvs.push_back(mesh.uvs[face]);
  }
  return layout;
}

}  // namespace

MeshFile load_mesh(const std::filesystem::path& path, const AnimationChoice& animation) try {
  const std::string extension = io::lower_case(path.extension().string());
  io::ListedMesh mesh = read_listed(path, extension, animation);
  if (mesh.triangles.empty()) throw InputError("has no triangles");
  round_to_floats_if_harmless(mesh);
  MeshFile file{.vertices_read = mesh.vertices.size()};
  // The triangles of an STL file share no vertices, so it has no order to keep.
  const bool keeps_layout = extension != ".stl";
  FileLayout layout = keeps_layout ? faces_of(mesh) : FileLayout{};
  layout.vertices = io::join_twins(mesh);
  const std::vector<Triangle> slivers = io::take_slivers(mesh);
  if (mesh.triangles.empty())
    throw InputError(fmt::format("has no triangles but {} degenerate ones", slivers.size()));
  file.dropped_triangles = slivers.size();
  io::close_cracks(mesh, slivers);
  const std::vector<std::uint32_t> places = io::remove_unused_vertices(mesh);
  if (keeps_layout) {
    for (std::uint32_t& vertex : layout.vertices) vertex = places[vertex];
    mesh.layout = std::move(layout);
  }
  mesh.file = path.string();
  file.data = std::make_shared<const MeshData>(std::move(mesh));

  const Mesh whole{.data = file.data};
  const geometry::Triangles surface = geometry::triangles_of(whole);
  file.open_edges = geometry::count_open_edges(surface);
  file.volume = geometry::mass_properties_of(surface).volume;
  const Box box = geometry::box_around(whole);
  file.size = geometry::to_vec3(geometry::to_glm(box.max) - geometry::to_glm(box.min));
  return file;
} catch (const InputError& error) {
  throw InputError(fmt::format("{}: {}", path.string(), error.what()));
}

}  // namespace myriad
