#include "myriad/world.hpp"

#include <chrono>
#include <format>
#include <limits>

#include "gpu/stage_timer.hpp"
#include "myriad/error.hpp"
#include "particles/read.hpp"
#include "world/state.hpp"
#include "world/state_hash.hpp"

namespace myriad {

World::State::State(const Device& device, Scene description)
    : context(device.context()), scene(std::move(description)), layout(*context, scene) {
  if (layout.plain) plain.emplace(*context, *layout.plain, scene.simulation.duration);
  if (layout.water) water.emplace(*context, scene, *layout.water);
}

void World::State::require_sound_state() const {
  if (water) water->stepper.require_sound_state();
  if (plain) plain->require_sound_state();
}

World::World(const Device& device, const Scene& scene) : state_(std::make_unique<State>(device, scene)) {}
World::World(World&& other) noexcept = default;
World& World::operator=(World&& other) noexcept = default;
World::~World() = default;

bool World::advance_to(double time, std::uint64_t last_step) {
  state_->require_sound_state();
  if (std::isnan(time) || time < this->time())
    throw InputError(std::format("cannot advance from {} s back to {} s", this->time(), time));
  const auto start = std::chrono::steady_clock::now();
  auto& water = state_->water;
  auto& plain = state_->plain;
  bool reached = true;
  if (water) reached = water->stepper.advance_to(time, last_step);
  if (plain && reached) reached = plain->advance_to(time, water ? no_step_limit : last_step);
  if (plain && water && !reached) plain->catch_up(water->stepper.time());
  state_->wall_seconds += std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  return reached;
}

double World::time() const {
  if (state_->water) return state_->water->stepper.time();
  return state_->plain ? state_->plain->time() : 0;
}

std::uint64_t World::steps() const {
  if (state_->water) return state_->water->stepper.steps();
  return state_->plain ? state_->plain->steps() : 0;
}

const Scene& World::scene() const {
  return state_->scene;
}

Statistics World::statistics() const {
  Statistics statistics{.wall_seconds = state_->wall_seconds};
  if (const auto& water = state_->water) {
    statistics.fluid_particles = water->alive();
    statistics.seeded = water->seeded;
    statistics.emitted = water->emitted();
    statistics.chunks = water->partition.chunks().size();
    statistics.peak_chunks = water->stepper.peak_chunks();
    statistics.sound_speed = water->layout->model.sound_speed;
  }
  if (const auto& plain = state_->plain) {
    for (const particles::System& system : plain->all()) {
      statistics.plain_particles += system.alive();
      statistics.seeded += system.source().timetable.seeded;
      statistics.emitted += system.born() - system.source().timetable.seeded;
      statistics.chunks += system.batches().size();
      statistics.peak_chunks += system.peak_batches();
    }
  }
  statistics.particles = statistics.fluid_particles + statistics.plain_particles;
  statistics.removed = statistics.seeded + statistics.emitted - statistics.particles;
  return statistics;
}

std::vector<std::vector<double>> World::read_probes() const {
  state_->require_sound_state();
  if (!state_->water) return {};
  return state_->water->probes.read(state_->water->partition);
}

void World::read_fluid(const std::function<void(std::span<const FluidParticle>)>& receive) const {
  state_->require_sound_state();
  if (!state_->water) return;
  const fluid::Model& model = state_->water->layout->model;
  std::vector<FluidParticle> particles;
  state_->water->read([&](std::span<const space::StoredParticle> block) {
    particles.clear();
    for (const space::StoredParticle& stored : block) {
      particles.push_back({.position = model.grid.to_metres(stored.units),
                           .velocity = {stored.payload.x, stored.payload.y, stored.payload.z},
                           .density = static_cast<float>(model.density(stored.payload.w)),
                           .pressure = static_cast<float>(model.pressure(stored.payload.w)),
                           .id = stored.id});
    }
    receive(particles);
  });
}

void World::read_particles(const std::function<void(std::span<const PlainParticle>)>& receive) const {
  state_->require_sound_state();
  if (!state_->plain) return;
  for (const particles::System& system : state_->plain->all())
    particles::read_system(*state_->context, state_->plain->model(), system, receive);
}

std::string World::state_hash() const {
  const auto& water = state_->water;
  world::StateHash hash(water ? water->stepper.ticks() : std::bit_cast<std::uint64_t>(time()), steps());
  const auto add = [&](auto block) {
    for (const auto& particle : block) hash.add(particle);
  };
  read_particles(add);
  if (water) water->read(add);
  return hash.text();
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
  auto& water = state_->water;
  if (!water || water->alive() == 0) return 0;
  return static_cast<double>(water->stepper.count_neighbours()) / static_cast<double>(water->alive());
}

}  // namespace myriad
