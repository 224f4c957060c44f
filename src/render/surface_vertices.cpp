#include "myriad/surface_vertices.hpp"

#include <fmt/format.h>

#include "geometry/triangles.hpp"
#include "gpu/download.hpp"
#include "gpu/queue.hpp"
#include "render/framing.hpp"
#include "render/mesh_rows.hpp"
#include "render/shaders.hpp"
#include "scene/check_values.hpp"
#include "world/state.hpp"

namespace myriad {

struct SurfaceVertices::State {
  World::State& world() const { return *latest->state; }

  // The welded vertices of the last mesh become those of its file.
  static void list_as_in_file(render::MeshRows& rows, std::size_t first, const FileLayout* layout) {
    if (layout == nullptr) return;
    const std::vector<gpu::Row> welded(rows.vertices.begin() + static_cast<std::ptrdiff_t>(first),
                                       rows.vertices.end());
    rows.vertices.resize(first);
    for (const std::uint32_t vertex : layout->vertices) rows.vertices.push_back(welded[vertex]);
  }

  void add_surface(const std::string& name, std::uint64_t count) {
    const std::uint64_t bytes = count * sizeof(SurfaceVertex);
    if (bytes > context->info().limits.buffer_bytes) {
      throw InputError(fmt::format("\"{}\" has {} vertices, and a buffer of this device holds {}", name,
                                   count, context->info().limits.buffer_bytes / sizeof(SurfaceVertex)));
    }
    filled.push_back({name, buffers.emplace_back(*context, "surface vertices", bytes).handle(),
                      static_cast<std::uint32_t>(count)});
  }

  void follow_world() {
    const Scene& scene = world().scene;
    system::SolidSet& solids = *world().contents.solids;
    const std::vector<system::SolidSet::Mesh> meshes = solids.meshes();
    render::MeshRows rows;
    buffers.clear();
    filled.clear();
    for (const auto& [mesh, tag, kind, index] : solids.instances()) {
      if (kind != Sight::Kind::cloth && kind != Sight::Kind::soft_body) continue;
      const std::size_t first = rows.vertices.size();
      rows.add(meshes[mesh]);
      list_as_in_file(rows, first, meshes[mesh].layout);
      add_surface(kind == Sight::Kind::cloth ? scene.cloths[index].name : scene.soft_bodies[index].name,
                  rows.vertices.size() - first);
    }
    vertices = {*context, "vertices to draw", rows.vertices};
    fans = {*context, "faces around vertices", rows.fans};
    edition = latest->edition;
  }

  template <class Value>
  std::shared_ptr<const gpu::Buffer> constant(const Value& value) const {
    return context->constants(std::as_bytes(std::span(&value, 1)));
  }

  void fill() {
    if (edition != latest->edition) follow_world();
    if (filled.empty()) return;
    system::SolidSet& solids = *world().contents.solids;
    const gpu::Kernel& kernel = context->kernel(render::surface_vertex_shader(solids.wgsl()));
    const render::Extent domain = render::domain_of(world().scene);
    const glm::dvec3 anchor = glm::clamp(geometry::to_glm(origin), domain.low, domain.high);
    const auto shift = constant(glm::vec4(anchor - geometry::to_glm(origin), 0));
    const gpu::Bindings shared =
        solids.show(anchor) + gpu::Bindings{{"vertices", vertices}, {"fans", fans}, {"shift", *shift}};
    const std::uint64_t most = std::bit_floor(context->max_binding_bytes() / sizeof(SurfaceVertex));
    std::uint64_t first = 0;
    for (std::size_t index = 0; index < filled.size(); first += filled[index++].count) {
      for (std::uint64_t done = 0; done < filled[index].count; done += most) {
        const glm::uvec2 part(first + done, std::min(most, filled[index].count - done));
        const gpu::Binding window(buffers[index], part.y * sizeof(SurfaceVertex),
                                  done * sizeof(SurfaceVertex));
        const auto range = constant(part);
        context->queue().run(
            kernel.over(part.y, shared + gpu::Bindings{{"part", *range}, {"surface", window}}));
      }
    }
  }

  std::shared_ptr<World::State::Latest> latest;
  std::shared_ptr<gpu::Context> context;
  Vec3 origin;
  std::optional<std::uint64_t> edition{};
  gpu::Table vertices{};
  gpu::Table fans{};
  std::vector<gpu::Buffer> buffers{};
  std::vector<SurfaceBuffer> filled{};
};

SurfaceVertices::SurfaceVertices(const World& world, const Vec3& origin)
    : state_(std::make_unique<State>(world.state().latest, world.state().context, origin)) {
  scene::check_vector(world.scene(), "origin", origin);
}
SurfaceVertices::SurfaceVertices(SurfaceVertices&& other) noexcept = default;
SurfaceVertices& SurfaceVertices::operator=(SurfaceVertices&& other) noexcept = default;
SurfaceVertices::~SurfaceVertices() = default;

std::vector<SurfaceBuffer> SurfaceVertices::update() {
  state_->world().require_sound_state();
  state_->fill();
  state_->context->queue().submit();
  return state_->filled;
}

std::vector<SurfaceBuffer> SurfaceVertices::record(WGPUCommandEncoderImpl* encoder) {
  state_->world().require_recordable(encoder);
  state_->context->queue().record_into(encoder, [&] { state_->fill(); });
  return state_->filled;
}

Later<std::vector<SurfaceVertex>> SurfaceVertices::read_later() const {
  std::vector<gpu::Binding> ranges;
  std::size_t count = 0;
  for (const gpu::Buffer& buffer : state_->buffers) {
    ranges.emplace_back(buffer);
    count += buffer.bytes() / sizeof(SurfaceVertex);
  }
  const auto items = std::make_shared<gpu::Download>(state_->context, ranges);
  return {[items] { return items->ready(); }, [items, count] { return items->items<SurfaceVertex>(count); }};
}

}  // namespace myriad
