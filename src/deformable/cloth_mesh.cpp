#include "deformable/cloth_mesh.hpp"

#include <algorithm>
#include <glm/geometric.hpp>
#include <numeric>

#include "deformable/mesh_measures.hpp"
#include "geometry/winding.hpp"
#include "myriad/error.hpp"

namespace myriad::deformable {
namespace {

using geometry::to_glm;
using geometry::Triangles;

// Of a box or a sphere, along its diagonal.
constexpr double default_edges = 32;

// Every cell is cut along the same, shorter diagonal: bending is exact on such a lattice.
Triangles mesh_of(const Sheet& sheet, const Network& network, const std::string& key) {
  const glm::dvec3 u = to_glm(sheet.u);
  const glm::dvec3 v = to_glm(sheet.v);
  const glm::dvec2 cells =
      glm::max(glm::round(glm::dvec2(glm::length(u), glm::length(v)) / sheet.spacing), 1.0);
  network.require_room((cells.x + 1) * (cells.y + 1), key + ".sheet.spacing");
  const glm::uvec2 points = glm::uvec2(cells) + 1U;
  Triangles mesh;
  mesh.vertices.reserve(std::size_t{points.x} * points.y);
  mesh.faces.reserve(2 * mesh.vertices.capacity());
  for (std::uint32_t row = 0; row < points.y; ++row) {
    for (std::uint32_t column = 0; column < points.x; ++column) {
      mesh.vertices.push_back(to_glm(sheet.corner) + column / cells.x * u + row / cells.y * v);
      if (row + 1 == points.y || column + 1 == points.x) continue;
      const std::uint32_t low = row * points.x + column;
      const std::uint32_t high = low + points.x;
      if (glm::dot(u, v) > 0) {
        mesh.faces.insert(mesh.faces.end(), {{low, low + 1, high}, {low + 1, high + 1, high}});
      } else {
        mesh.faces.insert(mesh.faces.end(), {{low, low + 1, high + 1}, {low, high + 1, high}});
      }
    }
  }
  return mesh;
}

// Finds a face by its vertices, in any order.
class FaceIndex {
 public:
  void add(const Triangle& face) {
    entries_.emplace_back(sorted(face), static_cast<std::uint32_t>(entries_.size()));
  }
  void close() { std::ranges::sort(entries_); }
  /// The first that was added.
  std::optional<std::uint32_t> find(const Triangle& face) const {
    const auto found = std::ranges::lower_bound(entries_, Entry(sorted(face), 0));
    return found != entries_.end() && found->first == sorted(face) ? std::optional(found->second)
                                                                   : std::nullopt;
  }

 private:
  using Entry = std::pair<Triangle, std::uint32_t>;
  std::vector<Entry> entries_;
};

void drop_idle_faces(Triangles& mesh) {
  FaceIndex index;
  for (const Triangle& face : mesh.faces) index.add(face);
  index.close();
  std::vector<Triangle> faces;
  for (std::uint32_t face = 0; face < mesh.faces.size(); ++face) {
    const glm::dvec3 edge = edges_of(mesh, face)[0];
    if (glm::length(normal_of(mesh, face)) > 1e-9 * glm::dot(edge, edge) &&
        index.find(mesh.faces[face]) == face)
      faces.push_back(mesh.faces[face]);
  }
  const bool has_dropped = faces.size() < mesh.faces.size();
  mesh.faces = std::move(faces);
  // Faces were not wound alike across an edge that more than two of them shared.
  if (has_dropped) geometry::wind_outwards(mesh);
}

// A triangle of the file, with its corners where they start.
struct FileFace {
  Triangle listed{};
  Triangle welded{};
  glm::dmat3 corners{0};
  TriangleUvs uvs{};

  glm::vec3 warp() const {
    const double second = uvs[1][1] - uvs[0][1];
    const double third = uvs[2][1] - uvs[0][1];
    const double area = (uvs[1][0] - uvs[0][0]) * third - (uvs[2][0] - uvs[0][0]) * second;
    if (area == 0) return {};
    return glm::normalize(third * (corners[1] - corners[0]) - second * (corners[2] - corners[0]));
  }

  Uv uv_at(const glm::dvec3& point) const {
    const glm::dvec3 normal = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
    glm::dvec2 uv(0);
    for (int corner = 0; corner < 3; ++corner) {
      const glm::dvec3 part =
          glm::cross(corners[(corner + 1) % 3] - point, corners[(corner + 2) % 3] - point);
      uv += glm::dot(part, normal) / glm::dot(normal, normal) *
            glm::dvec2(uvs.at(corner)[0], uvs.at(corner)[1]);
    }
    return {static_cast<float>(uv.x), static_cast<float>(uv.y)};
  }
};

}  // namespace

Triangle sorted(Triangle face) {
  std::ranges::sort(face);
  return face;
}

ClothMesh::ClothMesh(const Cloth& cloth, const Network& network, const std::string& key) {
  if (const auto* sheet = std::get_if<Sheet>(&cloth.shape)) {
    surface = mesh_of(*sheet, network, key);
    numbering = {nullptr, surface.vertices.size()};
    return;
  }
  const auto& shape = std::get<Shape>(cloth.shape);
  Triangles whole = geometry::triangles_of(shape);
  drop_idle_faces(whole);
  if (whole.faces.empty()) throw SceneError(key, "its shape has no area");
  const auto* mesh = std::get_if<Mesh>(&shape);
  const Box box = geometry::box_around(shape);
  const double spacing = cloth.spacing.value_or(
      mesh != nullptr ? HUGE_VAL : glm::distance(to_glm(box.min), to_glm(box.max)) / default_edges);
  network.require_room(2 * area_of(whole) / (spacing * spacing), key + ".spacing");
  surface = geometry::subdivided(whole, spacing, &lineage);
  network.require_room(static_cast<double>(surface.vertices.size()), key);
  numbering = {&shape, whole.vertices.size(), lineage.edges.size()};
  if (numbering.layout() != nullptr) follow_file(*mesh, whole);
}

void ClothMesh::follow_file(const Mesh& mesh, const Triangles& whole) {
  const FileLayout& file = *numbering.layout();
  layout = {mesh.data, &file};
  if (file.uvs.empty() && lineage.edges.empty()) return;
  const auto welded = [&](const Triangle& face) {
    return Triangle{file.vertices[face[0]], file.vertices[face[1]], file.vertices[face[2]]};
  };
  FaceIndex index;
  for (const Triangle& face : file.triangles) index.add(welded(face));
  index.close();

  // The vertices that subdividing has added follow the file's. A face that closes a crack is not the file's.
  FileLayout finer{.vertices = file.vertices};
  finer.vertices.resize(file.vertices.size() + lineage.edges.size());
  std::iota(finer.vertices.end() - std::ssize(lineage.edges), finer.vertices.end(), whole.vertices.size());
  std::vector<std::uint32_t> listed_as(surface.vertices.size());
  for (auto listed = static_cast<std::uint32_t>(finer.vertices.size()); listed-- > 0;)
    listed_as[finer.vertices[listed]] = listed;
  for (std::size_t face = 0; face < surface.faces.size(); ++face) {
    const std::optional<std::uint32_t> found = index.find(whole.faces[lineage.faces[face]]);
    FileFace parent;
    parent.listed = found ? file.triangles[*found] : whole.faces[lineage.faces[face]];
    for (int corner = 0; corner < 3; ++corner) {
      if (!found) parent.listed.at(corner) = listed_as[parent.listed.at(corner)];
      parent.welded.at(corner) = file.vertices[parent.listed.at(corner)];
      parent.corners[corner] = whole.vertices[parent.welded.at(corner)];
    }
    if (found && !file.uvs.empty()) parent.uvs = file.uvs[*found];
    if (!file.uvs.empty()) warps.push_back(parent.warp());

    Triangle part = surface.faces[face];
    const glm::dvec3 outwards =
        glm::cross(parent.corners[1] - parent.corners[0], parent.corners[2] - parent.corners[0]);
    if (glm::dot(normal_of(surface, face), outwards) < 0) std::swap(part[1], part[2]);
    if (!file.uvs.empty())
      finer.uvs.push_back({parent.uv_at(surface.vertices[part[0]]), parent.uv_at(surface.vertices[part[1]]),
                           parent.uv_at(surface.vertices[part[2]])});
    for (std::uint32_t& vertex : part) {
      const std::size_t corner = std::ranges::find(parent.welded, vertex) - parent.welded.begin();
      vertex = corner < parent.listed.size() ? parent.listed.at(corner) : listed_as[vertex];
    }
    finer.triangles.push_back(part);
  }
  if (!lineage.edges.empty()) layout = std::make_shared<const FileLayout>(std::move(finer));
}

}  // namespace myriad::deformable
