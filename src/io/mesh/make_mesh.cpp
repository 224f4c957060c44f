#include "io/mesh/make_mesh.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <cmath>

#include "geometry/triangles.hpp"
#include "io/mesh/slivers.hpp"
#include "io/mesh/weld.hpp"
#include "myriad/error.hpp"

namespace myriad {
namespace {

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
  FileLayout layout{.colours = mesh.colours};
  if (!layout.colours.empty()) layout.colours.resize(mesh.vertices.size());
  for (std::size_t face = 0; face < mesh.triangles.size(); ++face) {
    if (const auto [a, b, c] = mesh.triangles[face]; a == b || b == c || c == a) continue;
    layout.triangles.push_back(mesh.triangles[face]);
    if (!mesh.uvs.empty()) layout.uvs.push_back(mesh.uvs[face]);
  }
  return layout;
}

}  // namespace

MeshFile io::finish_mesh(ListedMesh mesh, const std::string& name, bool keeps_layout) {
  if (mesh.triangles.empty()) throw InputError("has no triangles");
  round_to_floats_if_harmless(mesh);
  MeshFile file{.vertices_read = mesh.vertices.size()};
  FileLayout layout = keeps_layout ? faces_of(mesh) : FileLayout{};
  layout.vertices = join_twins(mesh);
  const std::vector<Triangle> slivers = take_slivers(mesh);
  if (mesh.triangles.empty())
    throw InputError(fmt::format("has no triangles but {} degenerate ones", slivers.size()));
  file.dropped_triangles = slivers.size();
  close_cracks(mesh, slivers);
  const std::vector<std::uint32_t> places = remove_unused_vertices(mesh);
  if (keeps_layout) {
    for (std::uint32_t& vertex : layout.vertices) vertex = places[vertex];
    mesh.layout = std::move(layout);
  }
  mesh.file = name;
  file.data = std::make_shared<const MeshData>(std::move(mesh));

  const Mesh whole{.data = file.data};
  const geometry::Triangles surface = geometry::triangles_of(whole);
  file.open_edges = geometry::count_open_edges(surface);
  file.volume = geometry::mass_properties_of(surface).volume;
  const Box box = geometry::box_around(whole);
  file.size = geometry::to_vec3(geometry::to_glm(box.max) - geometry::to_glm(box.min));
  return file;
}

MeshFile make_mesh(std::vector<Vec3> vertices, std::vector<Triangle> triangles, const std::vector<Uv>& uvs,
                   const std::string& name) try {
  if (!uvs.empty() && uvs.size() != vertices.size())
    throw InputError(fmt::format("has {} UVs for {} vertices", uvs.size(), vertices.size()));
  if (!std::ranges::all_of(uvs, [](const Uv& uv) { return std::isfinite(uv[0]) && std::isfinite(uv[1]); }))
    throw InputError("has a UV that is not finite");
  io::check_triangle_count(triangles.size());
  for (std::size_t vertex = 0; vertex < vertices.size(); ++vertex) io::check_vertex(vertex, vertices[vertex]);
  io::ListedMesh mesh;
  for (const Triangle& triangle : triangles) {
    for (const std::uint32_t corner : triangle) io::check_corner(corner, vertices.size(), 0);
    if (!uvs.empty()) mesh.uvs.push_back({uvs[triangle[0]], uvs[triangle[1]], uvs[triangle[2]]});
  }
  mesh.vertices = std::move(vertices);
  mesh.triangles = std::move(triangles);
  return io::finish_mesh(std::move(mesh), name, true);
} catch (const InputError& error) {
  throw InputError(fmt::format("{}: {}", name, error.what()));
}

}  // namespace myriad
