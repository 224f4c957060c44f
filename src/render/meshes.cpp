#include "render/meshes.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <utility>

#include "gpu/queue.hpp"
#include "myriad/error.hpp"
#include "render/shaders.hpp"

namespace myriad::render {

std::optional<Meshes> Meshes::of(gpu::Context& context, const Scene& scene, system::SolidSet& solids) {
  MeshRows rows;
  for (const system::SolidSet::Mesh& mesh : solids.meshes()) rows.add(mesh);
  if (scene.bodies.empty() && solids.instances().empty()) return std::nullopt;
  std::optional<Meshes> meshes(std::in_place, context, solids, rows);
  meshes->list_instances(scene);
  return meshes;
}

Meshes::Meshes(gpu::Context& context, system::SolidSet& solids, const MeshRows& rows)
    : context_(&context),
      solids_(&solids),
      face_ranges_(rows.face_ranges),
      vertices_(context, "vertices to draw", rows.vertices),
      fans_(context, "faces around vertices", rows.fans),
      faces_(context, "triangles to draw", rows.faces),
      placed_(context, "vertices to draw", 2 * rows.vertices.size()),
      counts_(context, "counts to draw", sizeof(gpu::Row)),
      place_(&context.kernel(mesh_vertex_shader(solids.wgsl()))),
      pipeline_(context, picture_shader("mesh_faces"), gpu::QuadPipeline::Paint::nearest) {}

void Meshes::list_instances(const Scene& scene) {
  std::vector<system::SolidSet::Instance> all = solids_->instances();
  std::ranges::stable_sort(all, {}, &system::SolidSet::Instance::mesh);
  std::vector<gpu::Row> instances;
  std::vector<gpu::Row> runs;
  std::uint64_t quads = 0;
  for (const auto& [mesh, tag, kind, index] : all) {
    const glm::uvec2 faces = face_ranges_.at(mesh);
    if (runs.empty() || runs.back().z != faces.x) runs.emplace_back(quads, instances.size(), faces);
    const bool hides_water = kind == Sight::Kind::collider && index < scene.colliders.size() &&
                             scene.colliders[index].hollow && scene.simulation.dimensions == 3;
    instances.emplace_back(tag, material_of(kind, index) | (hides_water ? vessel : 0), 0, 0);
    quads += faces.y;
  }
  if (!std::in_range<std::uint32_t>(quads))
    throw InputError(fmt::format("the solids have {} triangles, and a picture can show 2^32", quads));
  quads_ = quads;
  runs_ = {*context_, "instances to draw", runs};
  instances_ = {*context_, "instances to draw", instances};
  placements_ = {*context_, "instances to draw", 3 * instances.size()};
  context_->queue().write_record(counts_, gpu::Row(vertices_.size(), instances.size(), runs.size(), 0));
}

void Meshes::draw(const std::vector<GBuffer*>& gbuffers, const glm::dvec3& anchor) const {
  gpu::Queue& queue = context_->queue();
  queue.stage("meshes");
  const gpu::Bindings own{{"vertices", vertices_},     {"fans", fans_},    {"faces", faces_},
                          {"placed", placed_},         {"runs", runs_},    {"instances", instances_},
                          {"placements", placements_}, {"counts", counts_}};
  queue.run(place_->over(std::max(vertices_.size(), instances_.size()),
                         own + gbuffers.front()->bindings() + solids_->show(anchor)));
  for (const GBuffer* gbuffer : gbuffers) {
    gpu::Canvas canvas(*context_, gbuffer->opaque, &gbuffer->depths);
    canvas.clear();
    canvas.draw(pipeline_, own + gbuffer->bindings(), quads_);
  }
}

}  // namespace myriad::render
