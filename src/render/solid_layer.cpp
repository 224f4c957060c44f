#include "render/solid_layer.hpp"

#include <glm/geometric.hpp>

#include "geometry/obstacles.hpp"

namespace myriad::render {
namespace {

// Linear blue, green and red.
constexpr std::uint32_t collider_colour = 0x296BD9;
constexpr std::uint32_t body_colour = 0x2E73A8;
constexpr std::uint32_t cloth_colour = 0x1F12C7;
constexpr std::uint32_t soft_body_colour = 0x33BF2E;

struct Soup {
  std::vector<gpu::Row> faces;
  std::vector<gpu::Row> vertices;

  void add(const SurfaceState& surface, std::uint32_t colour, const glm::dvec3& origin, double reach) {
    std::vector<glm::vec3> points;
    points.reserve(surface.positions.size());
    for (const Vec3& position : surface.positions)
      points.emplace_back((geometry::to_glm(position) - origin) / reach);
    std::vector<glm::vec3> normals(points.size(), glm::vec3(0));
    const auto first = static_cast<std::uint32_t>(vertices.size() / 2);
    for (const auto& [a, b, c] : surface.triangles) {
      const glm::vec3 across = glm::cross(points[b] - points[a], points[c] - points[a]);
      for (const std::uint32_t corner : {a, b, c}) normals[corner] += across;
      faces.emplace_back(first + a, first + b, first + c, colour);
    }
    for (std::size_t vertex = 0; vertex < points.size(); ++vertex) {
      vertices.push_back(gpu::row_of({points[vertex], 0}));
      vertices.push_back(gpu::row_of({normals[vertex] / std::max(glm::length(normals[vertex]), 1e-20F), 0}));
    }
  }
};

}  // namespace

void draw_solids(gpu::Context& context, gpu::Canvas& canvas, const gpu::QuadPipeline& pipeline,
                 const gpu::Bindings& view, const solids::Solids& solids, double reach) {
  const Scene& scene = *solids.model().scene;
  const glm::dvec3 origin = solids.model().origin;
  Soup soup;
  const std::vector<SurfaceState> rigid = solids.read_rigid_surfaces();
  for (std::size_t index = 0; index < rigid.size(); ++index) {
    if (index >= scene.colliders.size()) {
      soup.add(rigid[index], body_colour, origin, reach);
    } else if (!geometry::is_obstacle(scene.colliders[index])) {
      soup.add(rigid[index], collider_colour, origin, reach);
    }
  }
  const std::vector<SurfaceState> pliant = solids.read_surfaces();
  for (std::size_t index = 0; index < pliant.size(); ++index)
    soup.add(pliant[index], index < scene.cloths.size() ? cloth_colour : soft_body_colour, origin, reach);
  const gpu::Table faces(context, "triangles to draw", soup.faces);
  const gpu::Table vertices(context, "vertices to draw", soup.vertices);
  canvas.draw(pipeline, view + gpu::Bindings{{"faces", faces}, {"vertices", vertices}},
              static_cast<std::uint32_t>(soup.faces.size()));
}

}  // namespace myriad::render
