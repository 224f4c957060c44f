#include "fluid/box_gauges.hpp"

#include <algorithm>
#include <cmath>

#include "gpu/download.hpp"

namespace myriad::fluid {
namespace {

using Kind = BoxGauge::Kind;

/// Lengths are in cell widths.
struct BoxGaugeRecord {
  geometry::Place low;  ///< Far away beyond a side of the domain
  geometry::Place high;
  gpu::Vec3f normal;   ///< Of a section
  gpu::Vec3f gravity;  ///< m/s^2, without its periodic part
  std::uint32_t kind = 0;
  std::uint32_t number = 0;
  float speed = 0;  ///< m/s, in which velocities are counted

  void describe(gpu::RecordLayout& record) const {
    record.named("BoxGauge").field("low", low).field("high", high).field("normal", normal);
    record.field("gravity", gravity).field("kind", kind).field("number", number).field("speed", speed);
  }
};

// Of the weights across a section, in spacings. A particle moves about as far in a step of FLIP.
constexpr double half_thickness = 2;

BoxGaugeRecord describe_gauge(const BoxGauge& gauge, const Model& model, std::uint32_t number) {
  constexpr double far_away = 1e8;
  const geometry::Grid& grid = model.grid;
  glm::dvec3 low = grid.to_cells(gauge.box.min);
  glm::dvec3 high = grid.to_cells(gauge.box.max);
  glm::vec3 normal(0);
  for (int axis = 0; axis < 3; ++axis) {
    const double end = grid.far_corner()[axis];
    if (grid.axes()[axis] != 0 && gauge.box.min.at(axis) == gauge.box.max.at(axis)) {
      normal[axis] = 1;
      // All its weights must lie in the domain.
      const double margin = std::min(half_thickness * model.record.spacing, end / 2);
      if (grid.period()[axis] == 0) low[axis] = high[axis] = std::clamp(low[axis], margin, end - margin);
      continue;
    }
    if (low[axis] <= 1e-6) low[axis] = -far_away;
    if (high[axis] >= end - 1e-6) high[axis] = far_away;
  }
  return {geometry::to_place(low),
          geometry::to_place(high),
          normal,
          model.record.settled_gravity,
          static_cast<std::uint32_t>(gauge.kind),
          number,
          static_cast<float>(std::max(model.expected_speed, model.reference_speed / 10))};
}

double unit_of(Kind kind, const Model& model, double speed) {
  const double volume = std::pow(model.spacing, model.grid.dimensions()) / Tallies::one;
  if (kind == Kind::energy_in) return volume * model.rest_density * speed * speed;
  return kind == Kind::flow_through ? volume * speed / (half_thickness * model.spacing) : volume;
}

std::size_t count_box_gauges(const Scene& scene) {
  return std::ranges::count_if(
      scene.probes, [](const Probe& probe) { return std::holds_alternative<BoxGauge>(probe.measures); });
}

std::vector<double> in_units(const std::vector<std::int64_t>& sums, std::vector<double> units) {
  for (std::size_t index = 0; index < units.size(); ++index) units[index] *= static_cast<double>(sums[index]);
  return units;
}

}  // namespace

gpu::Shader BoxGauges::shader(const geometry::Variant& variant, bool in_every_step) {
  using gpu::declare_constant;
  return fluid_shader("box_gauge", variant,
                      gpu::declare_records<BoxGaugeRecord>() + declare_constant("TALLY_ONE", Tallies::one) +
                          declare_constant("IN_EVERY_STEP", in_every_step) +
                          declare_constant("HALF_THICKNESS", static_cast<std::uint32_t>(half_thickness)) +
                          declare_constant("ENERGY_IN", static_cast<std::uint32_t>(Kind::energy_in)) +
                          declare_constant("FLOW_THROUGH", static_cast<std::uint32_t>(Kind::flow_through)));
}

BoxGauges::BoxGauges(gpu::Context& context, const Scene& scene, const Model& model,
                     const ModelBuffers& constants)
    : context_(&context),
      model_(&model),
      shared_(constants.bindings()),
      tallies_(context, count_box_gauges(scene)) {
  const geometry::Grid& grid = model.grid;
  for (const Probe& probe : scene.probes) {
    const auto* gauge = std::get_if<BoxGauge>(&probe.measures);
    if (gauge == nullptr) continue;
    const BoxGaugeRecord record = describe_gauge(*gauge, model, gauges_.size());
    // A particle may have crossed a section and gone on by as much as it may stray from its chunk.
    const geometry::CellBox cells{record.low.cell, record.high.cell + 1};
    gauges_.push_back({gauge->kind == Kind::volume_through,
                       cells.clipped(grid.cells().grown(grid.axes())).grown(2 * grid.stray() + grid.axes()),
                       context.queue().upload("probe", record)});
    units_.push_back(unit_of(gauge->kind, model, record.speed));
  }
}

bool BoxGauges::reaches(const Gauge& gauge, const geometry::CellBox& cells) const {
  return !model_->grid.shifts_onto(gauge.cells, cells).empty();
}

bool BoxGauges::any_accumulates() const {
  return std::ranges::any_of(gauges_, &Gauge::accumulates);
}

gpu::Bindings BoxGauges::bindings_of(const Gauge& gauge) const {
  return {{"gauge", gauge.record}, {"tallies", tallies_.buffer()}};
}

space::Phases BoxGauges::phases() const {
  if (!any_accumulates()) return {};
  const auto bind = [this](const gpu::Bindings& chunk) -> space::ChunkTask {
    std::vector<std::pair<const Gauge*, gpu::Dispatch>> counts;
    for (const Gauge& gauge : gauges_)
      if (gauge.accumulates)
        counts.emplace_back(
            &gauge, context_->kernel(shader(model_->variant, true)).over(0, chunk + bindings_of(gauge)));
    return [this, counts](const space::ChunkVisit& visit) {
      for (const auto& [gauge, count] : counts)
        if (reaches(*gauge, visit.box)) context_->queue().run(count.resized(visit.slots));
    };
  };
  return {{.bind = bind, .writes = false}};
}

void BoxGauges::gather(space::Store& store) const {
  gpu::Queue& queue = context_->queue();
  for (std::size_t index = 0; index < gauges_.size(); ++index)
    if (!gauges_[index].accumulates)
      queue.write_record(tallies_.buffer(), std::int64_t{0}, index * sizeof(std::int64_t));
  const auto sums = [&](const Gauge& gauge, const geometry::CellBox& cells) {
    return !gauge.accumulates && reaches(gauge, cells);
  };
  const auto is_wanted = [&](const geometry::CellBox& cells) {
    return std::ranges::any_of(gauges_, [&](const Gauge& gauge) { return sums(gauge, cells); });
  };
  store.visit(is_wanted, [&](const space::Piece& piece) {
    for (const Gauge& gauge : gauges_)
      if (sums(gauge, piece.cells))
        queue.run(context_->kernel(shader(model_->variant, false))
                      .over(piece.slots, shared_ + piece.bindings + bindings_of(gauge)));
  });
}

std::vector<double> BoxGauges::read(space::Store& store) const {
  if (gauges_.empty()) return {};
  gather(store);
  return in_units(tallies_.totals(), units_);
}

Later<std::vector<double>> BoxGauges::read_later(const std::shared_ptr<gpu::Context>& context,
                                                 space::Store& store) const {
  if (gauges_.empty()) return Later(std::vector<double>{});
  gather(store);
  const auto sums = std::make_shared<gpu::Download>(
      context, std::array{gpu::Binding(tallies_.buffer(), units_.size() * sizeof(std::int64_t))});
  return {[sums] { return sums->ready(); },
          [sums, units = units_] { return in_units(sums->items<std::int64_t>(units.size()), units); }};
}

// The record has a sum for each gauge, which is 0 unless it accumulates.
void BoxGauges::save(const system::RecordSink& sink) const {
  if (!any_accumulates()) return;
  std::vector<std::int64_t> sums = tallies_.totals();
  sums.resize(gauges_.size());
  for (std::size_t index = 0; index < sums.size(); ++index)
    if (!gauges_[index].accumulates) sums[index] = 0;
  if (context_->communicator().is_root()) sink("fluid.gauges", {}, std::as_bytes(std::span(sums)));
}

void BoxGauges::load(const system::RecordSource& saved) const {
  saved("fluid.gauges", [&](system::Bytes bytes) {
    system::require_sound_record(bytes.size() == gauges_.size() * sizeof(std::int64_t));
    if (context_->communicator().is_root()) tallies_.write(system::items_of<std::int64_t>(bytes));
  });
}

void BoxGauges::take_over(const BoxGauges& elder) const {
  if (any_accumulates()) context_->queue().copy(elder.tallies_.buffer(), tallies_.buffer());
}

}  // namespace myriad::fluid
