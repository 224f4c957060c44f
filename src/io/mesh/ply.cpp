#include <cmath>

#include "io/mesh/formats.hpp"
#include "io/parsing/ply_file.hpp"
#include "myriad/error.hpp"

namespace myriad::io {
namespace {

// Whole numbers count up to the greatest of their type.
VertexColour colour_in(const PlyRecord& record, const PlyElement& element,
                       const std::array<std::optional<std::size_t>, 4>& columns) {
  VertexColour colour{0, 0, 0, 1};
  for (std::size_t channel = 0; channel < colour.size(); ++channel) {
    const std::optional<std::size_t> column = columns.at(channel);
    if (!column) continue;
    const NumberType type = element.properties[*column].type;
    const double whole = type.bytes == 2 ? 65535 : 255;
    colour.at(channel) =
        static_cast<float>(record[*column] / (type.kind == NumberType::Kind::real ? 1 : whole));
  }
  return colour;
}

class PlyMeshReader {
 public:
  explicit PlyMeshReader(std::string_view bytes) : file_(bytes) {}

  ListedMesh read() {
    for (const PlyElement& element : file_.elements())
      if (element.name == "face") check_triangle_count(element.count);
    for (const PlyElement& element : file_.elements()) {
      if (element.name == "vertex") {
        read_vertices(element);
      } else if (element.name == "face" || element.name == "tristrips") {
        read_faces(element);
      } else {
        file_.for_each_record(element, [](const PlyRecord&) {});
      }
    }
    if (polygons_.ends.empty()) throw InputError("has no triangles; a cloud of points is no surface");
    file_.require_end();
    if (corner_uvs_.size() != polygons_.corners.size()) take_uvs_of_vertices();
    polygons_.add_to(mesh_, corner_uvs_, 0);
    return std::move(mesh_);
  }

 private:
  void read_vertices(const PlyElement& element) {
    const std::array position = element.position_columns();
    const auto u = element.column({"s", "u", "texture_u", "texture_s"});
    const auto v = element.column({"t", "v", "texture_v", "texture_t"});
    const std::array channels{element.column({"red", "r", "diffuse_red"}),
                              element.column({"green", "g", "diffuse_green"}),
                              element.column({"blue", "b", "diffuse_blue"}), element.column({"alpha", "a"})};
    file_.for_each_record(element, [&](const PlyRecord& record) {
      if (channels[0]) mesh_.colours.push_back(colour_in(record, element, channels));
      mesh_.add_vertex({record[position[0]], record[position[1]], record[position[2]]});
      if (u && v) vertex_uvs_.push_back({static_cast<float>(record[*u]), static_cast<float>(record[*v])});
    });
  }

  void read_faces(const PlyElement& element) {
    const auto indices = element.column({"vertex_indices", "vertex_index"});
    if (!indices && element.count > 0) throw InputError("its faces lack the list vertex_indices");
    const auto uvs = element.column({"texcoord"});
    std::vector<std::int64_t> corners;
    file_.for_each_record(element, [&](const PlyRecord& record) {
      corners.clear();
      for (const double index : record.list(indices.value_or(0))) {
        if (index != std::floor(index) || std::abs(index) > 0x1p53)
          throw InputError("a face has an index that is not whole");
        corners.push_back(static_cast<std::int64_t>(index));
      }
      if (element.name == "tristrips") {
        add_strips(corners);
      } else if (corners.size() >= 3) {
        add_face(corners, uvs ? record.list(*uvs) : std::span<const double>());
      }
    });
  }

  void add_face(std::span<const std::int64_t> corners, std::span<const double> uvs) {
    polygons_.corners.insert(polygons_.corners.end(), corners.begin(), corners.end());
    polygons_.close();
    for (std::size_t at = 0; at + 1 < uvs.size(); at += 2)
      corner_uvs_.push_back({static_cast<float>(uvs[at]), static_cast<float>(uvs[at + 1])});
  }

  // -1 starts a new strip, and every second triangle of one is wound the other way.
  void add_strips(std::span<const std::int64_t> indices) {
    std::size_t length = 0;
    for (std::size_t at = 0; at < indices.size(); ++at) {
      length = indices[at] == -1 ? 0 : length + 1;
      if (length >= 3)
        add_face(std::array{indices[at - 1 - length % 2], indices[at - 2 + length % 2], indices[at]}, {});
    }
  }

  void take_uvs_of_vertices() {
    corner_uvs_.clear();
    if (vertex_uvs_.empty()) return;
    for (const std::int64_t vertex : polygons_.corners)
      corner_uvs_.push_back(vertex >= 0 && vertex < std::ssize(vertex_uvs_) ? vertex_uvs_[vertex] : Uv{});
  }

  PlyFile file_;
  ListedMesh mesh_;
  Polygons polygons_;
  std::vector<Uv> vertex_uvs_;
  std::vector<Uv> corner_uvs_;
};

}  // namespace

ListedMesh read_ply_mesh(std::string_view bytes) {
  return PlyMeshReader(bytes).read();
}

}  // namespace myriad::io
