#include "render/spheres.hpp"

#include <algorithm>
#include <cmath>

#include "render/shaders.hpp"
#include "world/state.hpp"

namespace myriad::render {
namespace {

// Pixels of radius. One invocation would hold up its neighbours over a larger disc.
constexpr float largest_splat = 10;
// Radii in spacings. A surface has no holes from 1 / sqrt(2) up.
constexpr double sphere_radius = 0.62;
constexpr double surface_radius = 0.8;

// A crowd is drawn finer, or it would be one lump.
double plain_radius(const particles::Model& model, double duration) {
  double most = 1;
  for (const particles::Source& source : model.sources)
    most += static_cast<double>(source.timetable.most_until(duration));
  return 1.5 * model.grid.cell_width() * std::min(std::cbrt(2e5 / most), 1.0);
}

}  // namespace

Spheres::Spheres(World::State& world, const world::Water& water)
    : Spheres(world, nullptr, water.model->grid) {
  water_ = &water;
}

Spheres::Spheres(World::State& world, particles::Systems& systems)
    : Spheres(world, &systems.model(), systems.model().grid) {
  systems_ = &systems;
}

Spheres::Spheres(World::State& world, const particles::Model* plain, const geometry::Grid& grid)
    : world_(&world),
      plain_(plain),
      grid_(&grid),
      splat_(&world.context->kernel(sphere_shaders(plain)[0])),
      cloud_(*world.context, "cloud", sizeof(Cloud)),
      clusters_(*world.context, "clusters", 0),
      arguments_(*world.context, "draw arguments", sizeof(glm::uvec4), gpu::BufferUse::indirect) {}

void Spheres::stamp(const std::vector<GBuffer*>& gbuffers, const glm::dvec3& anchor, const ColourScale& scale,
                    bool as_surface, bool culls) {
  gbuffers_ = gbuffers;
  anchor_ = anchor;
  culls_ = culls;
  const double width = scale.high - scale.low;
  const Cloud cloud{.anchor = geometry::to_place(grid_->to_cells(geometry::to_vec3(anchor))),
                    .cell_size = grid_->cell_size(),
                    .period = grid_->period(),
                    .largest_splat = largest_splat,
                    .shade = static_cast<float>(-scale.low / width),
                    .per_speed = scale.quantity == Colouring::speed ? static_cast<float>(1 / width) : 0,
                    .culls = culls ? 1U : 0U};
  plain_ != nullptr ? stamp_plain(cloud, scale) : stamp_fluid(cloud, scale, as_surface);
  for (const GBuffer* gbuffer : gbuffers)
    merge_splats(*world_->context, plain_ != nullptr ? gbuffer->plain : gbuffer->fluid, as_surface);
}

void Spheres::stamp_fluid(Cloud cloud, const ColourScale& scale, bool as_surface) {
  const world::Water& water = *water_;
  cloud.radius = static_cast<float>(water.model->spacing * (as_surface ? surface_radius : sphere_radius));
  cloud.spacing = as_surface ? static_cast<float>(water.model->spacing) : 0;
  if (scale.quantity == Colouring::pressure)
    cloud.per_other = static_cast<float>(water.model->pressure(1) / (scale.high - scale.low));
  world_->context->queue().write_record(cloud_, cloud);
  // A page that nobody sees is not even fetched.
  const auto is_seen = [&](const geometry::CellBox& cells) {
    return std::ranges::any_of(gbuffers_, [&](const GBuffer* gbuffer) {
      return !culls_ ||
             gbuffer->projection().may_show(extent_of(cells, cloud.radius), 0, gbuffer->projection().size.y);
    });
  };
  water.stepper->store().visit(is_seen, [&](const space::Piece& piece) {
    stamp_piece(piece.bindings, piece.slots, extent_of(piece.cells, cloud.radius), cloud.radius);
  });
}

void Spheres::stamp_plain(Cloud cloud, const ColourScale& scale) {
  particles::Systems& systems = *systems_;
  cloud.radius = static_cast<float>(plain_radius(*plain_, world_->scene.simulation.duration));
  systems.visit(
      [&](const particles::Source& source, const particles::Batch& batch, const gpu::Buffer& records) {
        const particles::Timetable& timetable = source.timetable;
        if (scale.quantity == Colouring::age) {
          const double born =
              timetable.first_birth + timetable.interval * static_cast<double>(batch.first_serial);
          cloud.shade = static_cast<float>((systems.time() - born - scale.low) / (scale.high - scale.low));
          cloud.per_other = static_cast<float>(-timetable.interval / (scale.high - scale.low));
        }
        cloud.slots = static_cast<std::uint32_t>(batch.filled);
        world_->context->queue().write_record(cloud_, cloud);
        stamp_piece(systems.bindings() + gpu::Bindings{{"records", records}}, batch.filled,
                    extent_of(grid_->cells(), cloud.radius), cloud.radius);
      });
}

Extent Spheres::extent_of(const geometry::CellBox& cells, double radius) const {
  // What has strayed over a periodic side is drawn at the other.
  const glm::bvec3 wraps = glm::notEqual(grid_->period(), glm::ivec3(0)) &&
                           glm::notEqual(cells.clipped(grid_->cells()).size(), cells.size());
  const auto metres = [&](glm::ivec3 cell) { return geometry::to_glm(grid_->to_metres(glm::dvec3(cell))); };
  return Extent{metres(glm::mix(cells.min, glm::ivec3(0), wraps)),
                metres(glm::mix(cells.max, grid_->period(), wraps))}
      .from(anchor_)
      .grown(1.01 * radius);
}

bool Spheres::may_show(const GBuffer& gbuffer, const Strip& strip, const Extent& extent) const {
  return !culls_ || gbuffer.projection().may_show(extent, strip.rows.first_row, strip.rows.end_row);
}

void Spheres::stamp_piece(const gpu::Bindings& particles, std::uint64_t slots, const Extent& extent,
                          double radius) {
  gpu::Context& context = *world_->context;
  context.queue().stage("splat");
  for (const GBuffer* gbuffer : gbuffers_) {
    const Projection& projection = gbuffer->projection();
    const bool may_be_large =
        radius * projection.scale_at(std::max<double>(projection.least_depth(extent), projection.near)) >
        0.99 * largest_splat;
    if (may_be_large)
      clusters_.reserve(context, "clusters", 4 * gpu::divide_rounding_up(slots, cluster_size));
    if (may_be_large && !large_)
      large_.emplace(context, sphere_shaders(plain_)[1], gpu::QuadPipeline::Paint::none);
    for (const Strip& strip : plain_ != nullptr ? gbuffer->plain : gbuffer->fluid) {
      if (!may_show(*gbuffer, strip, extent)) continue;
      const gpu::Bindings all =
          strip.bindings() + gbuffer->bindings() + particles +
          gpu::Bindings{{"cloud", cloud_}, {"clusters", clusters_}, {"arguments", arguments_}};
      if (may_be_large) context.queue().clear(arguments_);
      context.queue().run(splat_->over(slots, all));
      if (may_be_large && large_) gpu::Canvas(context, gbuffer->spare).draw(*large_, all, arguments_);
    }
  }
}

}  // namespace myriad::render
