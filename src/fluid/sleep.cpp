#include "fluid/sleep.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>

namespace myriad::fluid {
namespace {

using geometry::CellBox;

constexpr double default_share_of_reference_speed = 2e-4;
// In the fixed point of the sums.
constexpr std::uint32_t threshold_steps = 16;
constexpr std::uint32_t splash_steps = 20 * threshold_steps;

struct TileActivity {
  std::array<gpu::Atomic, 4> sums{};  ///< Of velocity and compression; they wrap
  gpu::Atomic particles;
  gpu::Atomic splashes;

  void describe(gpu::RecordLayout& record) const {
    record.named("TileActivity")
        .field("sums", sums)
        .field("particles", particles)
        .field("splashes", splashes);
  }
};

// A wave at its turning point is still for a moment. Water that stays below the threshold for about as long
// as a fall through its depth takes, c / 20 g, has a slope of less than 1%.
double calm_seconds(const Model& model) {
  const double gravity = glm::length(glm::vec3(model.record.gravity));
  const double step = model.record.longest_step;
  const double least = (model.is_on_grid ? 16 : 64) * step;
  return gravity > 0 ? std::max(model.reference_speed / (20 * gravity), least) : 4 * least;
}

}  // namespace

gpu::Shader Sleep::shader(const geometry::Variant& variant) {
  return fluid_shader(
      "sleep_activity", variant,
      gpu::declare_records<AwakeMask, TileActivity>() + gpu::declare_constant("SPLASH_STEPS", splash_steps));
}

Sleep::Sleep(gpu::Context& context, const Scene& scene, const Model& model,
             const std::vector<FluidEmitter>& emitters, double particles)
    : context_(&context),
      model_(&model),
      emitters_(&emitters),
      tiles_(model.grid, particles / model.particles_per_cell()),
      speed_(scene.simulation.sleep_speed.value_or(default_share_of_reference_speed * model.reference_speed)),
      calm_ticks_(model.to_ticks(calm_seconds(model))),
      awake_mask_(context, "awake_mask", sizeof(AwakeMask)),
      activities_(context, "activities", AwakeMask::max_tiles * sizeof(TileActivity)),
      interest_{glm::ivec3(0), tiles_.counts()} {}

void Sleep::start(const space::Histogram& histogram) {
  for (const space::Bin& bin : histogram)
    for (const glm::ivec3& at : tiles_.under(bin.cells)) wet_[at] = {};
  choose_awake();
}

void Sleep::save(const system::RecordSink& sink) const {
  std::vector<std::byte> tiles;
  for (const auto& [at, tile] : wet_)
    std::ranges::copy(system::fields(at.x, at.y, at.z, tile.compression, tile.active_at),
                      std::back_inserter(tiles));
  const auto [low, high] = interest_;
  sink("fluid.sleep", system::fields(low.x, low.y, low.z, high.x, high.y, high.z, reviewed_at_), tiles);
}

void Sleep::load(const system::RecordSource& saved) {
  saved("fluid.sleep", [&](system::Bytes bytes) {
    auto& [low, high] = interest_;
    system::take_fields(bytes, low.x, low.y, low.z, high.x, high.y, high.z, reviewed_at_);
    while (!bytes.empty()) {
      glm::ivec3 at(0);
      Tile tile;
      system::take_fields(bytes, at.x, at.y, at.z, tile.compression, tile.active_at);
      wet_[at] = tile;
    }
    choose_awake();
  });
}

void Sleep::take_interest_in(const CellBox& cells, std::uint64_t ticks) {
  const CellBox before = std::exchange(interest_, cells.empty() ? CellBox{} : tiles_.tiles_of(cells));
  if (before == interest_) return;
  for (auto& [at, tile] : wet_)
    if (!before.contains(at)) tile.active_at = ticks;
  ++version_;
  stirred_.clear();
  awake_.clear();
  choose_awake();
}

// A tile's particles may be in the next by the time of a review, so tiles that are two apart may touch.
geometry::CellSet Sleep::whole_pools(const geometry::CellSet& tiles) const {
  std::vector<glm::ivec3> unvisited;
  std::ranges::copy_if(tiles, std::back_inserter(unvisited),
                       [&](const glm::ivec3& at) { return interest_.contains(at); });
  geometry::CellSet pools(unvisited.begin(), unvisited.end());
  while (!unvisited.empty()) {
    const CellBox near = CellBox{unvisited.back(), unvisited.back() + 1}.grown(2 * model_->grid.axes());
    unvisited.pop_back();
    near.for_each([&](glm::ivec3 at) {
      at = tiles_.wrapped(at);
      if (wet_.contains(at) && pools.insert(at).second) unvisited.push_back(at);
    });
  }
  return pools;
}

void Sleep::choose_awake() {
  const std::uint64_t now = reviewed_at_;
  geometry::CellSet stirred;
  for (const auto& [at, tile] : wet_)
    if ((tile.active_at == 0 ? trial_ticks() : tile.active_at + calm_ticks_) > now && interest_.contains(at))
      stirred.insert(at);
  const std::uint64_t next_review =
      now + (steps_between_reviews + 1) * model_->to_ticks(model_->record.longest_step);
  for (const FluidEmitter& emitter : *emitters_) {
    if (emitter.record.start > next_review || emitter.record.stop + calm_ticks_ < now) continue;
    for (const glm::ivec3& at : tiles_.under(emitter.cells)) stirred.insert(at);
  }
  if (model_->is_on_grid) stirred = whole_pools(stirred);
  if (stirred == stirred_) return;
  stirred_ = std::move(stirred);
  awake_.clear();
  const CellBox allowed = model_->is_on_grid ? CellBox{glm::ivec3(0), tiles_.counts()} : interest_;
  for (const glm::ivec3& at : stirred_) {
    CellBox{at, at + 1}.grown(model_->grid.axes()).for_each([&](glm::ivec3 near) {
      if (allowed.contains(tiles_.wrapped(near))) awake_.insert(tiles_.wrapped(near));
    });
  }
  ++version_;
}

void Sleep::upload_mask(const CellBox& box) {
  const CellBox around = tiles_.around(box);
  AwakeMask awake_mask{around.min, around.size(), tiles_.counts(), static_cast<std::uint32_t>(tiles_.bits()),
                       static_cast<float>(threshold_steps / speed_)};
  std::array<std::uint32_t, AwakeMask::max_tiles / 32> bits{};
  std::uint32_t index = 0;
  around.for_each([&](glm::ivec3 at) {
    bits.at(index / 32) |= static_cast<std::uint32_t>(awake_.contains(tiles_.wrapped(at))) << index % 32;
    ++index;
  });
  awake_mask.awake = std::bit_cast<decltype(awake_mask.awake)>(bits);
  context_->queue().write_record(awake_mask_, awake_mask);
}

void Sleep::measure(const CellBox& box, const gpu::Dispatch& activity) {
  gpu::Queue& queue = context_->queue();
  queue.stage("sleep");
  queue.clear(activities_);
  queue.run(activity);
  const CellBox around = tiles_.around(box);
  measured_.emplace_back(
      around, queue.read(activities_, 0, static_cast<std::uint64_t>(around.volume()) * sizeof(TileActivity)));
}

void Sleep::stir(const CellBox& cells, std::uint64_t ticks) {
  if (cells.empty()) return;
  const CellBox near = tiles_.tiles_of(cells).grown(model_->grid.axes());
  for (auto& [at, tile] : wet_)
    if (near.contains(at)) tile.active_at = ticks;
}

void Sleep::wake(const CellBox& cells, std::uint64_t ticks) {
  stir(cells, std::max<std::uint64_t>(ticks, 1));  // Tick 0 stands for never.
  choose_awake();
}

void Sleep::review(std::uint64_t ticks) {
  struct Part {
    glm::ivec3 tile;
    TileActivity activity;
  };
  std::vector<Part> parts;
  for (const auto& [around, readback] : std::exchange(measured_, {})) {
    const auto activities = readback.items<TileActivity>();
    auto next = activities.begin();
    around.for_each([&](glm::ivec3 at) {
      if (const TileActivity& part = *next++; part.particles.value != 0)
        parts.push_back({tiles_.wrapped(at), part});
    });
  }
  geometry::CellMap<TileActivity> totals;
  for (const auto& [tile, part] : context_->communicator().all_gather_lists(std::move(parts))) {
    TileActivity& total = totals[tile];
    for (std::size_t term = 0; term < 4; ++term) total.sums.at(term).value += part.sums.at(term).value;
    total.particles.value += part.particles.value;
    total.splashes.value |= part.splashes.value;
  }
  // A sliver of surface has too few particles for their jitter to cancel, so it is weighed as two layers of
  // cells.
  const double least =
      2 * model_->particles_per_cell() * std::exp2(tiles_.bits() * (model_->grid.dimensions() - 1));
  // What is seeded at rest gathers speed steadily, so a part of the calm time tells as much with that part of
  // the threshold.
  const bool is_trial = reviewed_at_ < trial_ticks();
  const double share = is_trial ? 1.0 / trials_per_calm : 1.0;
  for (const auto& [at, total] : totals) {
    const auto [known, is_new] = wet_.try_emplace(at);
    const auto [x, y, z, compression] = std::bit_cast<std::array<std::int32_t, 4>>(total.sums);
    if (reviewed_at_ == 0) known->second.compression = total.sums[3].value;
    const auto change = static_cast<std::int32_t>(total.sums[3].value - known->second.compression);
    const double threshold = share * threshold_steps * std::max<double>(total.particles.value, least);
    if (is_new || total.splashes.value != 0 || glm::length(glm::dvec4(x, y, z, change)) > threshold)
      known->second = {static_cast<std::uint32_t>(compression), ticks};
  }
  // The trail of a splash must not join two pools for good.
  if (model_->is_on_grid)
    std::erase_if(
        wet_, [&](const auto& tile) { return awake_.contains(tile.first) && !totals.contains(tile.first); });
  reviewed_at_ = ticks;
  choose_awake();
}

}  // namespace myriad::fluid
