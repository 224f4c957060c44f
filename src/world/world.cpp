#include "myriad/world.hpp"

#include <chrono>
#include <limits>

#include "gpu/stage_timer.hpp"
#include "world/state.hpp"
#include "world/state_hash.hpp"

namespace myriad {

World::World(const Device& device, const Scene& scene) : state_(std::make_unique<State>(device, scene)) {}
World::World(std::unique_ptr<State> state) : state_(std::move(state)) {}
World::World(World&& other) noexcept = default;
World& World::operator=(World&& other) noexcept = default;
World::~World() = default;

bool World::advance_to(double time, std::uint64_t last_step) {
  state_->require_sound_state();
  state_->require_future(time);
  const auto start = std::chrono::steady_clock::now();
  particles::Systems* const plain = state_->plain ? &*state_->plain : nullptr;
  const auto& solids = state_->layout.solids;
  bool reached = true;
  if (!state_->water && !state_->dry) {
    reached = plain != nullptr && plain->advance_to(time, last_step);
  } else if (plain != nullptr && solids && solids->moves()) {
    // Plain particles meet the solids as they stand at the end of each of their steps.
    do {
      const double stop = plain->next_stop(time);
      reached = state_->advance_leader(stop, last_step) && plain->advance_to(stop, no_step_limit);
    } while (reached && plain->time() < time);
  } else {
    reached = state_->advance_leader(time, last_step);
    if (plain != nullptr)
      reached ? void(plain->advance_to(time, no_step_limit)) : plain->catch_up(this->time());
  }
  state_->wall_seconds += std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  return reached;
}

double World::time() const {
  return state_->time();
}

std::uint64_t World::steps() const {
  state_->collect_recording();
  return state_->steps();
}

const Scene& World::scene() const {
  return state_->scene;
}

Statistics World::statistics() const {
  state_->collect_recording();
  Statistics statistics{.wall_seconds = state_->wall_seconds};
  if (const auto& water = state_->water) {
    statistics.fluid_particles = water->stepper->alive();
    statistics.own_fluid_particles = water->stepper->held();
    statistics.seeded = water->stepper->seeded();
    statistics.emitted = water->stepper->emitted();
    statistics.sound_speed = water->model->sound_speed;
    water->stepper->add_to(statistics);
  }
  if (auto& plain = state_->plain) {
    const particles::Systems::Figures figures = plain->figures();
    statistics.plain_particles = figures.particles;
    statistics.own_plain_particles = plain->held();
    statistics.paged_bytes += figures.paged_bytes;
    statistics.chunks += figures.batches;
    statistics.peak_chunks += figures.peak_batches;
    for (const particles::System& system : plain->all()) {
      statistics.seeded += system.source().timetable.seeded;
      statistics.emitted += system.born() - system.source().timetable.seeded;
    }
  }
  statistics.particles = statistics.fluid_particles + statistics.plain_particles;
  statistics.removed = statistics.seeded + statistics.emitted - statistics.particles;
  return statistics;
}

std::string World::state_hash() const {
  state_->require_sound_state();
  const auto& water = state_->water;
  world::StateHash hash(water ? water->stepper->ticks() : std::bit_cast<std::uint64_t>(time()), steps());
  if (auto& plain = state_->plain) {
    for (particles::System& system : plain->all())
      system.read([&](std::uint64_t serial, particles::Quads quads) {
        hash.add(plain->model(), system.source(), serial, quads);
      });
  }
  if (water) water->stepper->read([&](const space::Block& block) { hash.add(*water->model, block); });
  if (auto& solids = state_->solids;
      solids && solids->model().moves() && state_->context->communicator().is_root())
    solids->save([&](std::uint64_t part, std::uint64_t first, auto rows) { hash.add(part, first, rows); });
  return hash.text(state_->context->communicator());
}

std::vector<StageTime> World::profile(std::uint64_t steps) {
  std::optional<gpu::StageTimer> timer;
  if (state_->context->has_feature("timestamp-query")) timer.emplace(*state_->context);
  advance_to(std::numeric_limits<double>::max(), this->steps() + steps);
  std::vector<StageTime> stages;
  if (timer && steps > 0) {
    for (const auto& [name, seconds] : timer->totals())
      stages.push_back({name, seconds / static_cast<double>(steps)});
  }
  return stages;
}

double World::mean_neighbours() const {
  state_->require_sound_state();
  auto& water = state_->water;
  if (!water || water->stepper->alive() == 0) return 0;
  return static_cast<double>(water->stepper->count_neighbours()) /
         static_cast<double>(water->stepper->alive());
}

}  // namespace myriad
