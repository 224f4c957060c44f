#include "render/meshes.hpp"

#include "gpu/queue.hpp"
#include "render/shaders.hpp"

namespace myriad::render {

struct Meshes::Rows {
  std::vector<gpu::Row> vertices;
  std::vector<gpu::Row> fans;
  std::vector<gpu::Row> faces;
  std::uint32_t fan_entries = 0;

  void add(const system::SolidSet::Mesh& mesh, std::uint32_t material) {
    const auto first = static_cast<std::uint32_t>(vertices.size());
    for (std::uint32_t point = 0; point < mesh.points; ++point)
      vertices.emplace_back(mesh.first_point + point, mesh.tag, 0, 0);
    for (const Triangle& face : mesh.faces) {
      faces.emplace_back(first + face[0], first + face[1], first + face[2], material);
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
};

std::optional<Meshes> Meshes::of(gpu::Context& context, const Scene& scene, system::SolidSet& solids) {
  Rows rows;
  for (const system::SolidSet::Mesh& mesh : solids.meshes()) {
    const bool hides_water = mesh.kind == Sight::Kind::collider && scene.colliders[mesh.index].hollow &&
                             scene.simulation.dimensions == 3;
    rows.add(mesh, material_of(mesh.kind, mesh.index) | (hides_water ? vessel : 0));
  }
  if (rows.faces.empty()) return std::nullopt;
  return Meshes(context, solids, rows);
}

Meshes::Meshes(gpu::Context& context, system::SolidSet& solids, const Rows& rows)
    : context_(&context),
      solids_(&solids),
      vertices_(context, "vertices to draw", rows.vertices),
      fans_(context, "faces around vertices", rows.fans),
      faces_(context, "triangles to draw", rows.faces),
      placed_(context, "vertices to draw", rows.vertices.size()),
      vertex_count_(context.queue().upload("vertex count", static_cast<std::uint32_t>(rows.vertices.size()))),
      place_(&context.kernel(mesh_vertex_shader(solids.wgsl()))),
      pipeline_(context, picture_shader("mesh_faces"), gpu::QuadPipeline::Paint::nearest) {}

void Meshes::draw(const std::vector<GBuffer*>& gbuffers, const glm::dvec3& anchor) const {
  gpu::Queue& queue = context_->queue();
  queue.stage("meshes");
  const gpu::Bindings own{{"vertices", vertices_},
                          {"fans", fans_},
                          {"faces", faces_},
                          {"placed", placed_},
                          {"vertex_count", vertex_count_}};
  queue.run(place_->over(vertices_.size(), own + gbuffers.front()->bindings() + solids_->show(anchor)));
  for (const GBuffer* gbuffer : gbuffers) {
    gpu::Canvas canvas(*context_, gbuffer->opaque, &gbuffer->depths);
    canvas.clear();
    canvas.draw(pipeline_, own + gbuffer->bindings(), static_cast<std::uint32_t>(faces_.size()));
  }
}

}  // namespace myriad::render
