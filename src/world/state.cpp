#include "world/state.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "base/wall_clock.hpp"
#include "gpu/queue.hpp"
#include "world/snapshot.hpp"

namespace myriad {
namespace {

Scene with_first_bodies(Scene scene, std::size_t count) {
  scene.bodies.resize(count);
  return scene;
}

}  // namespace

World::State::State(const Device& device, Scene description)
    : context(device.context()), scene(std::move(description)), layout(device, scene) {
  start_systems();
}

World::State::State(const Device& device, Scene description, const system::RecordSource& saved,
                    std::size_t founders)
    : context(device.context()),
      scene(std::move(description)),
      layout(device, with_first_bodies(scene, founders),
             {.saved = &saved, .spawned = std::span(scene.bodies).subspan(founders)}),
      clock(world::load_clock(saved)),
      is_altered(true) {
  start_systems();
}

World::State::State(const State& elder, Scene description, bool clears_water)
    : context(elder.context),
      scene(std::move(description)),
      layout(elder.layout.device, scene, {.elders = &elder.systems, .clears_water = clears_water}),
      clock(elder.clock),
      wall_seconds(elder.wall_seconds),
      is_altered(true) {
  start_systems();
}

void World::State::succeed(std::unique_ptr<State>& elder, std::unique_ptr<State> heir) {
  heir->latest = elder->latest;
  *heir->latest = {heir.get(), heir->latest->edition + 1};
  elder = std::move(heir);
}

void World::State::start_systems() {
  for (const auto& plan : layout.plans) systems.push_back(plan->start(systems, clock));
  leader_ = std::ranges::max_element(systems, {}, [](const auto& one) { return one->precedence(); })->get();
  for (const auto& system : systems) {
    system->visit(contents);
    if (system.get() != leader_) followers_.push_back(system.get());
  }
}

void World::State::require_sound_state() {
  collect_recording();
  has_failed = true;
  for (const auto& system : systems) system->require_sound_state();
  has_failed = false;
}

void World::State::require_future(double later) const {
  if (!(later >= time()))
    throw InputError(fmt::format("cannot advance from {} s back to {} s", time(), later));
}

std::uint32_t World::State::number_of_body(const std::string& name) const {
  const std::optional<std::uint32_t> number = roster.number_of(name);
  if (!number || !contents.solids->has_body(*number))
    throw InputError(fmt::format("no body is named \"{}\"", name));
  return *number;
}

bool World::State::lead(const system::Goal& goal) {
  try {
    return leader_->lead(goal);
  } catch (const SimulationError&) {
    // A system that blows up takes those that meet it along, and is then the one to name.
    for (const system::System* follower : followers_) follower->require_sound_state();
    throw;
  }
}

bool World::State::run_systems(const system::Goal& goal) {
  for (bool has_stopped = false;; has_stopped = true) {
    double stop = goal.time;
    std::uint64_t last_step = goal.last_step;
    for (const system::System* follower : followers_) {
      stop = follower->next_stop(stop);
      last_step = std::min(last_step, follower->next_pause(clock.steps));
    }
    // The leader would take its first step whatever the pause.
    if (has_stopped && stop >= goal.pause) return false;
    const bool reached = lead({stop, last_step, goal.pause, goal.integrates});
    if (!context->queue().is_recording()) require_sound_state();
    for (system::System* follower : followers_) follower->follow(reached ? stop : clock.time, reached);
    if (reached ? stop < goal.time : clock.steps == last_step && last_step < goal.last_step) continue;
    return reached;
  }
}

bool World::State::advance(const system::Goal& goal) try {
  const bool reached = run_systems(goal);
  if (reached && !context->queue().is_recording() && !has_unspent_forces)
    contents.solids->end_forces(std::nullopt);
  return reached;
} catch (...) {
  has_failed = true;
  throw;
}

Statistics World::State::known_statistics() const {
  Statistics statistics{.wall_seconds = wall_seconds};
  for (const auto& system : systems) system->add_to(statistics);
  statistics.particles = statistics.fluid_particles + statistics.plain_particles;
  statistics.removed = statistics.seeded + statistics.emitted - statistics.particles;
  return statistics;
}

bool World::State::advance_for_caller(const system::Goal& goal) {
  require_sound_state();
  require_future(goal.time);
  const double start = base::seconds_now();
  const bool reached = advance(goal);
  wall_seconds += base::seconds_now() - start;
  return reached;
}

}  // namespace myriad
