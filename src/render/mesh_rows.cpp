#include "render/mesh_rows.hpp"

#include <utility>

namespace myriad::render {

void MeshRows::add(const system::SolidSet::Mesh& mesh) {
  face_ranges.emplace_back(faces.size(), mesh.faces.size());
  const auto first = static_cast<std::uint32_t>(vertices.size());
  for (std::uint32_t point = 0; point < mesh.points; ++point)
    vertices.emplace_back(mesh.first_point + point, mesh.tag, 0, 0);
  for (const Triangle& face : mesh.faces) {
    const std::uint32_t rank = vertices[first + face[0]].w;
    faces.emplace_back(first + face[0], first + face[1], first + face[2], rank < 32 ? 1U << rank : 0);
    for (const std::uint32_t corner : face) ++vertices[first + corner].w;
  }
  for (gpu::Row& vertex : std::span(vertices).subspan(first)) {
    vertex.z = fan_entries;
    fan_entries += std::exchange(vertex.w, fan_entries);
  }
  fans.resize((fan_entries + 1) / 2, gpu::Row(0));
  for (const Triangle& face : mesh.faces) {
    for (std::size_t corner = 0; corner < 3; ++corner) {
      const std::uint32_t entry = vertices[first + face.at(corner)].w++;
      for (const std::uint32_t step : {0U, 1U})
        fans[entry / 2][static_cast<int>(entry % 2 * 2 + step)] =
            mesh.first_point + face.at((corner + 1 + step) % 3);
    }
  }
}

}  // namespace myriad::render
