#include "solids/rest_shapes.hpp"

#include "collision/model.hpp"
#include "geometry/file_layout.hpp"
#include "rigid/ropes.hpp"

namespace myriad::solids {

void each_rest_shape(const Scene& scene, const std::function<void(RestShape)>& visit) {
  const Scene rigid{.simulation = scene.simulation,
                    .domain = scene.domain,
                    .colliders = scene.colliders,
                    .bodies = scene.bodies};
  const collision::Model model(rigid, std::nullopt);
  for (std::size_t index = 0; index < rigid.colliders.size() + rigid.bodies.size(); ++index) {
    const collision::Part& part = model.parts[index];
    geometry::Triangles outline = collision::outline_of(part);
    SurfaceState surface;
    for (const glm::dvec3& vertex : outline.vertices) surface.positions.push_back(geometry::to_vec3(vertex));
    surface.velocities.resize(outline.vertices.size());
    surface.triangles = std::move(outline.faces);
    const Shape& shape = part.body != nullptr ? part.body->shape : rigid.colliders[index].shape;
    geometry::lay_out_as_file(surface, shape, rigid.simulation.dimensions);
    visit({std::move(surface), geometry::to_vec3(part.pivot)});
  }
}

double rope_diameter(const Rope& rope) {
  return rigid::diameter_of(rope);
}

}  // namespace myriad::solids
