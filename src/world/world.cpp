#include "myriad/world.hpp"

#include <chrono>
#include <format>
#include <limits>
#include <numeric>

#include "fluid/seeder.hpp"
#include "gpu/stage_timer.hpp"
#include "myriad/error.hpp"
#include "world/state.hpp"
#include "world/state_hash.hpp"

namespace myriad {

World::State::State(const Device& device, Scene description)
    : context(device.context()),
      scene(std::move(description)),
      layout(*context, scene),
      constants(*context, layout.model),
      partition(*context, layout.model.grid, layout.limits, layout.plan),
      seeded(seed()),
      stepper(*context, layout.model, constants, partition),
      probes(*context, scene, layout.model, constants) {}

std::uint64_t World::State::seed() const {
  const fluid::Seeder seeder(*context, scene, layout.model, constants, layout.lattices);
  for (const space::Chunk& chunk : partition.chunks()) seeder.fill(chunk.box, chunk.particles);
  const std::vector<std::uint32_t> counts = partition.counts();
  const std::uint64_t total = std::accumulate(counts.begin(), counts.end(), std::uint64_t{0});
  world::require_particles(total);
  return total;
}

void World::State::read(const std::function<void(std::span<const space::StoredParticle>)>& receive) const {
  stepper.require_sound_state();
  std::uint64_t found = 0;
  partition.read([&](std::span<const space::StoredParticle> block) {
    found += block.size();
    receive(block);
  });
  if (found != alive())
    throw GpuError(std::format("the GPU holds {} of {} particles; it may have been reset", found, alive()));
}

World::World(const Device& device, const Scene& scene) : state_(std::make_unique<State>(device, scene)) {}
World::World(World&& other) noexcept = default;
World& World::operator=(World&& other) noexcept = default;
World::~World() = default;

bool World::advance_to(double time, std::uint64_t last_step) {
  const auto start = std::chrono::steady_clock::now();
  const bool reached = state_->stepper.advance_to(time, last_step);
  state_->wall_seconds += std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  return reached;
}

double World::time() const {
  return state_->stepper.time();
}
std::uint64_t World::steps() const {
  return state_->stepper.steps();
}
const Scene& World::scene() const {
  return state_->scene;
}

Statistics World::statistics() const {
  return {.particles = state_->alive(),
          .seeded = state_->seeded,
          .removed = state_->stepper.removed(),
          .chunks = state_->partition.chunks().size(),
          .peak_chunks = state_->stepper.peak_chunks(),
          .sound_speed = state_->layout.model.sound_speed,
          .wall_seconds = state_->wall_seconds};
}

std::vector<std::vector<double>> World::read_probes() const {
  state_->stepper.require_sound_state();
  return state_->probes.read(state_->partition);
}

void World::read_fluid(const std::function<void(std::span<const FluidParticle>)>& receive) const {
  const fluid::Model& model = state_->layout.model;
  std::vector<FluidParticle> particles;
  state_->read([&](std::span<const space::StoredParticle> block) {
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

std::string World::state_hash() const {
  world::StateHash hash(state_->stepper.ticks(), steps());
  state_->read([&](std::span<const space::StoredParticle> block) {
    for (const space::StoredParticle& particle : block) hash.add(particle);
  });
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
  if (state_->alive() == 0) return 0;
  return static_cast<double>(state_->stepper.count_neighbours()) / static_cast<double>(state_->alive());
}

}  // namespace myriad
