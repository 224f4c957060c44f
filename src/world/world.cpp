#include "myriad/world.hpp"

#include <chrono>
#include <format>
#include <limits>

#include "gpu/stage_timer.hpp"
#include "myriad/error.hpp"
#include "world/check_values.hpp"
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

void World::set_region_of_interest(const std::optional<Box>& region) {
  if (!state_->water) throw InputError("a region of interest needs a scene with fluid");
  const geometry::Grid& grid = state_->water->model->grid;
  if (region && !glm::all(glm::lessThanEqual(grid.to_cells(region->min), grid.to_cells(region->max))))
    throw InputError("a region of interest must have its max at or above its min");
  state_->water->stepper->take_interest_in(region ? grid.cells_under(*region) : grid.cells());
}

void World::set_stirrer(const std::optional<Stirrer>& stirrer) {
  state_->collect_recording();
  if (stirrer) {
    world::check_vector(scene(), "stirrer.center", stirrer->center);
    world::check_range("stirrer.radius", stirrer->radius, world::min_length, world::max_magnitude);
    world::check_velocity(scene(), "stirrer.velocity", stirrer->velocity);
    world::check_positive("stirrer.rate", stirrer->rate, world::max_magnitude);
  }
  if (state_->water) state_->water->stepper->stir_with(stirrer);
  if (auto& plain = state_->plain) plain->stir_with(stirrer);
}

void World::set_grip(const std::optional<Grip>& grip) {
  state_->collect_recording();
  if (grip) {
    world::check_vector(scene(), "grip.center", grip->center);
    world::check_range("grip.radius", grip->radius, world::min_length, world::max_magnitude);
    world::check_vector(scene(), "grip.target", grip->target);
  }
  if (auto& solids = state_->solids) solids->grip_with(grip);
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
    const particles::Systems::Figures& figures = plain->figures();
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

std::vector<std::vector<double>> World::read_probes() const {
  state_->require_sound_state();
  if (!state_->water) return {};
  return state_->water->probes.read(state_->water->stepper->store());
}

Later<std::vector<std::vector<double>>> World::read_probes_later() const {
  auto& water = state_->water;
  if (!water || state_->context->team().is_spread()) return Later(read_probes());
  return water->probes.read_later(state_->context, water->stepper->store());
}

void World::read_fluid(const std::function<void(std::span<const FluidParticle>)>& receive) const {
  state_->require_sound_state();
  if (!state_->water) return;
  const fluid::Model& model = *state_->water->model;
  std::vector<FluidParticle> particles;
  state_->water->stepper->read([&](const space::Block& block) {
    particles.clear();
    for (std::size_t index = 0; index < model.encoding.count(block); ++index) {
      const space::StoredParticle stored = model.encoding.decode(model.grid, block, index);
      particles.push_back({.position = model.grid.to_metres(stored.units),
                           .velocity = {stored.payload.x, stored.payload.y, stored.payload.z},
                           .density = static_cast<float>(model.density(stored.payload.w)),
                           .pressure = static_cast<float>(model.pressure(stored.payload.w)),
                           .id = stored.id});
    }
    receive(particles);
  });
}

void World::read_particles(const std::function<void(std::span<const PlainParticle>)>& receive,
                           std::uint64_t first_id) const {
  state_->require_sound_state();
  auto& plain = state_->plain;
  if (!plain) return;
  for (particles::System& system : plain->all()) {
    const particles::Species& species = system.source().species;
    const auto pass_on = [&](std::uint64_t serial, particles::Quads quads) {
      const std::vector<PlainParticle> living =
          particles::decode(plain->model(), system.source(), serial, quads);
      if (!living.empty()) receive(living);
    };
    system.read(pass_on, first_id / species.systems + (first_id % species.systems > species.system ? 1 : 0));
  }
}

std::vector<BodyState> World::read_bodies() const {
  state_->require_sound_state();
  return read_bodies_later().get();
}

Later<std::vector<BodyState>> World::read_bodies_later() const {
  if (auto& solids = state_->solids) return solids->read_bodies(state_->context);
  return Later(std::vector<BodyState>{});
}

std::vector<SurfaceState> World::read_surfaces() const {
  state_->require_sound_state();
  const solids::Deformables* deformables = state_->deformables();
  return deformables != nullptr ? deformables->read() : std::vector<SurfaceState>{};
}

Later<std::vector<SurfaceState>> World::read_surfaces_later() const {
  const solids::Deformables* deformables = state_->deformables();
  return deformables != nullptr ? deformables->read_later(state_->context)
                                : Later(std::vector<SurfaceState>{});
}

std::vector<SurfaceState> World::read_rigid_surfaces() const {
  state_->require_sound_state();
  if (auto& solids = state_->solids) return solids->read_rigid_surfaces();
  const solids::Model model(scene(), std::nullopt);
  return solids::Solids(state_->device, model).read_rigid_surfaces();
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
  if (auto& solids = state_->solids; solids && solids->model().moves() && state_->context->team().leads())
    solids->save([&](std::uint64_t part, std::uint64_t first, auto rows) { hash.add(part, first, rows); });
  return hash.text(state_->context->team());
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
