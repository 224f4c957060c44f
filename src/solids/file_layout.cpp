#include "solids/file_layout.hpp"

#include <utility>

namespace myriad::solids {

// In two dimensions a surface is a section of its mesh.
std::shared_ptr<const MeshData> mesh_in(const Scene& scene, const Shape* shape) {
  const auto* mesh = std::get_if<Mesh>(shape);
  return mesh != nullptr && scene.simulation.dimensions == 3 ? mesh->data : nullptr;
}

SourceMeshes deformable_meshes(const Scene& scene) {
  SourceMeshes meshes;
  for (const Cloth& cloth : scene.cloths) meshes.push_back(mesh_in(scene, std::get_if<Shape>(&cloth.shape)));
  for (const SoftBody& body : scene.soft_bodies) meshes.push_back(mesh_in(scene, &body.shape));
  return meshes;
}

std::vector<SurfaceState> as_in_files(std::vector<SurfaceState> surfaces, const SourceMeshes& meshes) {
  for (std::size_t index = 0; index < surfaces.size(); ++index) {
    SurfaceState& surface = surfaces[index];
    const MeshData* mesh = meshes.at(index).get();
    if (mesh == nullptr || !mesh->layout || surface.positions.size() != mesh->vertices.size()) continue;
    const FileLayout& layout = *mesh->layout;
    const auto positions = std::exchange(surface.positions, {});
    const auto velocities = std::exchange(surface.velocities, {});
    for (const std::uint32_t welded : layout.vertices) {
      surface.positions.push_back(positions[welded]);
      surface.velocities.push_back(velocities[welded]);
    }
    surface.triangles = layout.triangles;
    surface.uvs = layout.uvs;
  }
  return surfaces;
}

}  // namespace myriad::solids
