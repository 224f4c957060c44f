#include "fluid/probes.hpp"

#include <algorithm>
#include <cmath>

#include "gpu/download.hpp"
#include "solids/solids.hpp"

namespace myriad::fluid {
namespace {

constexpr double max_samples = double{min_binding_bytes} / sizeof(glm::ivec4);

// A height is read on the vertical through the point that was level with the carrier's pivot.
Probe carried(Probe probe, const solids::Model& model, const std::vector<collision::Pose>& poses) {
  if (probe.on.empty()) return probe;
  const std::uint32_t shape = model.shape_named(probe.on);
  const auto carry = [&](const Vec3& point) {
    return geometry::to_vec3(collision::carried(model, shape, poses[shape], model.flatten(point)));
  };
  if (auto* pressure = std::get_if<PressureAt>(&probe.measures)) pressure->point = carry(pressure->point);
  if (auto* velocity = std::get_if<VelocityAt>(&probe.measures)) velocity->point = carry(velocity->point);
  if (auto* height = std::get_if<HeightAt>(&probe.measures)) {
    const Vec3 point = carry({height->x, height->y, model.part_of(shape).pivot.z + model.shift_of(shape).z});
    *height = {point[0], point[1]};
  }
  return probe;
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

std::string Probes::declarations() {
  return gpu::declare_records<ProbeColumn, SampleSurroundings>() +
         gpu::declare_constant("PROBE_SCALE", ProbeScale::fixed_point);
}

Probes::Probes(gpu::Context& context, const Scene& scene, const Model& model, const ModelBuffers& constants)
    : context_(&context),
      model_(&model),
      solids_(model.meets_solids ? constants.solids : nullptr),
      shared_(constants.bindings()) {
  std::ranges::copy_if(scene.probes, std::back_inserter(probes_),
                       [](const Probe& probe) { return !std::holds_alternative<BoxGauge>(probe.measures); });
  if (probes_.empty()) return;
  gather_ = &context.kernel(model.probe_shader("probe_gather", false, declarations()));
  for (const Probe& probe : probes_) gauges_.push_back(place_gauge(probe));
}

Probes::Gauge Probes::place_gauge(const Probe& probe) const {
  gpu::Queue& queue = context_->queue();
  const geometry::Grid& grid = model_->grid;
  const ProbeColumn column = to_column(probe, *model_);
  Gauge gauge{ProbeScale(probe, *model_, column.samples, column.pitch),
              {},
              gpu::Buffer(*context_, "probe sums", column.samples * sizeof(glm::ivec4)),
              gpu::Buffer(*context_, "probe planes", column.samples * sizeof(glm::vec4)),
              gpu::Buffer(*context_, "probe solids", column.samples * sizeof(SampleSurroundings))};

  geometry::CellBox cells{column.first.cell, column.first.cell + 1};
  if (column.samples > 1) cells.max.z = grid.cells().max.z;
  const geometry::CellBox reached = cells.grown(grid.axes());
  for (const glm::ivec3& shift : grid.shifts_onto(reached, grid.cells().grown(grid.stray()))) {
    ProbeColumn image = column;
    image.first.cell += shift;
    gauge.images.push_back({reached.shifted(shift), queue.upload("probe", image)});
  }

  const gpu::Buffer record = queue.upload("probe", column);
  queue.run(context_->kernel(model_->probe_shader("probe_solids", solids_ != nullptr, declarations()))
                .over(column.samples, shared_ + gpu::Bindings{{"probe", record},
                                                              {"surroundings", gauge.surroundings},
                                                              {"sample_planes", gauge.planes}}));
  return gauge;
}

void Probes::follow_solids() {
  if (solids_ == nullptr || !solids_->model().moves()) return;
  const bool any_rides = !std::ranges::all_of(probes_, [](const Probe& probe) { return probe.on.empty(); });
  const std::vector<collision::Pose> poses =
      any_rides ? solids_->read_poses() : std::vector<collision::Pose>{};
  for (std::size_t index = 0; index < gauges_.size(); ++index)
    gauges_[index] = place_gauge(carried(probes_[index], solids_->model(), poses));
}

void Probes::gather(space::Store& store) {
  follow_solids();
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
          queue.run(gather_->over(piece.slots, shared_ + piece.bindings +
                                                   gpu::Bindings{{"probe", image.column},
                                                                 {"sums", gauge.sums},
                                                                 {"sample_planes", gauge.planes}}));
      }
    }
  });
}

Probes::Readings Probes::read(space::Store& store) {
  gather(store);
  std::vector<std::pair<gpu::Readback, gpu::Readback>> readbacks;
  readbacks.reserve(gauges_.size());
  for (const Gauge& gauge : gauges_)
    readbacks.emplace_back(context_->queue().read(gauge.sums), context_->queue().read(gauge.surroundings));
  Readings readings;
  readings.reserve(gauges_.size());
  for (const auto& [own_sums, surroundings] : readbacks) {
    const auto parts = context_->communicator().all_gather_lists(own_sums.items<glm::ivec4>());
    std::vector<glm::ivec4> sums(parts.size() / context_->communicator().size(), glm::ivec4(0));
    for (std::size_t part = 0; part < parts.size(); ++part) sums[part % sums.size()] += parts[part];
    readings.push_back(
        gauges_[readings.size()].scale.reading(sums, surroundings.items<SampleSurroundings>()));
  }
  return readings;
}

Later<Probes::Readings> Probes::read_later(const std::shared_ptr<gpu::Context>& context,
                                           space::Store& store) {
  if (gauges_.empty()) return Later(Readings{});
  gather(store);
  std::vector<ProbeScale> scales;
  std::vector<gpu::Binding> sum_ranges;
  std::vector<gpu::Binding> solid_ranges;
  std::size_t samples = 0;
  for (const Gauge& gauge : gauges_) {
    scales.push_back(gauge.scale);
    sum_ranges.emplace_back(gauge.sums, gauge.scale.samples() * sizeof(glm::ivec4));
    solid_ranges.emplace_back(gauge.surroundings, gauge.scale.samples() * sizeof(SampleSurroundings));
    samples += gauge.scale.samples();
  }
  const auto sums = std::make_shared<gpu::Download>(context, sum_ranges);
  const auto surroundings = std::make_shared<gpu::Download>(context, solid_ranges);
  const auto get = [=] {
    const auto all_sums = sums->items<glm::ivec4>(samples);
    const auto all_surroundings = surroundings->items<SampleSurroundings>(samples);
    Readings readings;
    std::size_t first = 0;
    for (const ProbeScale& scale : scales) {
      readings.push_back(
          scale.reading(std::span(all_sums).subspan(first), std::span(all_surroundings).subspan(first)));
      first += scale.samples();
    }
    return readings;
  };
  return {[=] { return sums->ready() && surroundings->ready(); }, get};
}

}  // namespace myriad::fluid
