#include "geometry/file_layout.hpp"

#include <utility>

namespace myriad::geometry {

void lay_out(SurfaceState& surface, const FileLayout& layout) {
  const auto positions = std::exchange(surface.positions, {});
  const auto velocities = std::exchange(surface.velocities, {});
  for (const std::uint32_t welded : layout.vertices) {
    surface.positions.push_back(positions[welded]);
    surface.velocities.push_back(velocities[welded]);
  }
  surface.triangles = layout.triangles;
  surface.uvs = layout.uvs;
}

void lay_out_as_file(SurfaceState& surface, const Shape& shape, int dimensions) {
  const auto* mesh = std::get_if<Mesh>(&shape);
  if (mesh == nullptr || dimensions != 3 || surface.positions.size() != mesh->data->vertices.size()) return;
  if (const std::optional<FileLayout>& layout = mesh->data->layout) lay_out(surface, *layout);
}

}  // namespace myriad::geometry
