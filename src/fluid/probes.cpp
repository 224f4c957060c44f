#include "fluid/probes.hpp"

#include <algorithm>
#include <cmath>

#include "fluid/surface_height.hpp"
#include "gpu/queue.hpp"

namespace myriad::fluid {
namespace {

constexpr std::uint32_t fixed_point_scale = 1U << 27;
constexpr double max_samples = double{min_binding_bytes} / sizeof(glm::ivec4);
// A point with less water around it than this is in the air, and reads zero. The surface is at 0.5.
constexpr double least_wetness = 0.25;

gpu::Shader probe_shader(const char* name, const geometry::Variant& variant) {
  return fluid_shader(
      name, variant,
      gpu::declare_records<ProbeColumn>() + gpu::declare_constant("PROBE_SCALE", fixed_point_scale));
}

ProbeColumn to_column(const Probe& probe, const Model& model) {
  const geometry::Grid& grid = model.grid;
  if (const auto* pressure = std::get_if<PressureAt>(&probe.measures))
    return {geometry::to_place(grid.to_cells(pressure->point))};
  if (const auto* velocity = std::get_if<VelocityAt>(&probe.measures)) {
    return {.first = geometry::to_place(grid.to_cells(velocity->point)), .reads_velocity = 1};
  }
  const auto& height = std::get<HeightAt>(probe.measures);
  const double samples =
      std::min(std::ceil(2 * grid.far_corner().z * grid.cell_size().z / model.spacing), max_samples);
  const double pitch = grid.far_corner().z / samples;
  glm::dvec3 first = grid.to_cells({height.x, height.y, 0});
  first.z = pitch / 2;
  return {geometry::to_place(first), static_cast<float>(pitch), static_cast<std::uint32_t>(samples)};
}

}  // namespace

std::vector<gpu::Shader> Probes::shaders(const geometry::Variant& variant) {
  return {probe_shader("probe_solids", variant), probe_shader("probe_gather", variant)};
}

Probes::Probes(gpu::Context& context, const Scene& scene, const Model& model, const ModelBuffers& constants)
    : context_(&context), model_(&model), shared_(constants.bindings()) {
  if (scene.probes.empty()) return;
  gather_ = &context.kernel(probe_shader("probe_gather", model.variant));
  const gpu::Kernel& find_solids = context.kernel(probe_shader("probe_solids", model.variant));
  const geometry::Grid& grid = model.grid;
  for (const Probe& probe : scene.probes) {
    const ProbeColumn column = to_column(probe, model);
    Gauge gauge{
        probe, column, {}, gpu::Buffer(context, "probe sums", column.samples * sizeof(glm::ivec4)), {}};

    geometry::CellBox cells{column.first.cell, column.first.cell + 1};
    if (column.samples > 1) cells.max.z = grid.cells().max.z;
    const geometry::CellBox reached = cells.grown(grid.axes());
    for (const glm::ivec3& shift :
         grid.shifts_onto(reached, grid.cells().grown(space::stray_cells * grid.axes()))) {
      ProbeColumn image = column;
      image.first.cell += shift;
      gauge.images.push_back({reached.shifted(shift), context.queue().upload("probe", image)});
    }

    const gpu::Buffer solids(context, "probe solids", column.samples * sizeof(std::uint32_t));
    const gpu::Buffer record = context.queue().upload("probe", column);
    context.queue().run(
        find_solids.over(column.samples, shared_ + gpu::Bindings{{"probe", record}, {"solids", solids}}));
    gauge.solids =
        context.queue().read(solids, 0, column.samples * sizeof(std::uint32_t)).items<std::uint32_t>();
    gauges_.push_back(std::move(gauge));
  }
}

std::vector<std::vector<double>> Probes::read(space::Store& store) const {
  gpu::Queue& queue = context_->queue();
  const auto is_probed = [&](const geometry::CellBox& cells) {
    return std::ranges::any_of(gauges_, [&](const Gauge& gauge) {
      return std::ranges::any_of(gauge.images,
                                 [&](const Image& image) { return image.reached.overlaps(cells); });
    });
  };
  for (const Gauge& gauge : gauges_) queue.clear(gauge.sums);
  store.visit(is_probed, [&](const space::Piece& piece) {
    for (const Gauge& gauge : gauges_) {
      for (const Image& image : gauge.images) {
        if (image.reached.overlaps(piece.cells))
          queue.run(gather_->over(
              piece.slots,
              shared_ + piece.bindings + gpu::Bindings{{"probe", image.column}, {"sums", gauge.sums}}));
      }
    }
  });
  std::vector<gpu::Readback> readbacks;
  readbacks.reserve(gauges_.size());
  for (const Gauge& gauge : gauges_) readbacks.push_back(queue.read(gauge.sums));
  std::vector<std::vector<double>> readings;
  readings.reserve(gauges_.size());
  for (std::size_t index = 0; index < gauges_.size(); ++index) {
    readings.push_back(interpret(gauges_[index], readbacks[index].items<glm::ivec4>()));
  }
  return readings;
}

std::vector<double> Probes::interpret(const Gauge& gauge, const std::vector<glm::ivec4>& sums) const {
  std::vector<Wetness> column(sums.size());
  for (std::size_t sample = 0; sample < sums.size(); ++sample) {
    if (gauge.solids[sample] == 0) column[sample] = sums[sample].x / double{fixed_point_scale};
  }
  if (std::holds_alternative<HeightAt>(gauge.probe.measures)) {
    return {model_->grid.to_metres(glm::dvec3(0, 0, surface_height(column) * gauge.column.pitch))[2]};
  }
  const bool wet = column[0].value_or(0) >= least_wetness;
  const glm::dvec4 mean = wet ? glm::dvec4(sums[0]) / static_cast<double>(sums[0].x) : glm::dvec4(0);
  if (std::holds_alternative<PressureAt>(gauge.probe.measures)) return {model_->pressure(mean.y)};
  return {mean.y * model_->sound_speed, mean.z * model_->sound_speed, mean.w * model_->sound_speed};
}

}  // namespace myriad::fluid
