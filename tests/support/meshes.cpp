#include "support/meshes.hpp"

#include <algorithm>

namespace myriad::test {

Mesh to_mesh(const geometry::Triangles& surface) {
  MeshData data{.triangles = surface.faces};
  std::ranges::transform(surface.vertices, std::back_inserter(data.vertices), geometry::to_vec3);
  return {std::make_shared<MeshData>(std::move(data))};
}

Mesh badly_wound(const Shape& shape, double edge) {
  geometry::Triangles surface = geometry::subdivided(geometry::triangles_of(shape), edge);
  for (std::size_t face = 0; face < surface.faces.size(); face += 3)
    std::swap(surface.faces[face][0], surface.faces[face][1]);
  return to_mesh(surface);
}

Mesh cup(const Box& box, double edge) {
  geometry::Triangles surface = geometry::triangles_of(box);
  std::erase_if(surface.faces, [&](const Triangle& face) {
    return std::ranges::all_of(face, [&](auto vertex) { return surface.vertices[vertex].z == box.max[2]; });
  });
  return to_mesh(geometry::subdivided(surface, edge));
}

}  // namespace myriad::test
