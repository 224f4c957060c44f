#include "world/state.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "gpu/queue.hpp"
#include "world/snapshot.hpp"

namespace myriad {

World::State::State(const Device& device, Scene description, const system::RecordSource* saved)
    : context(device.context()),
      scene(std::move(description)),
      layout(device, scene, saved),
      clock(saved != nullptr ? world::load_clock(*saved) : system::Clock{}) {
  start_systems();
}

World::State::State(const State& elder, Scene description)
    : context(elder.context),
      scene(std::move(description)),
      layout(elder.layout.device, scene, nullptr, &elder.systems),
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
  for (const auto& system : systems) system->require_sound_state();
}

void World::State::require_future(double later) const {
  if (!(later >= time()))
    throw InputError(fmt::format("cannot advance from {} s back to {} s", time(), later));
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

bool World::State::advance(const system::Goal& goal) {
  while (true) {
    double stop = goal.time;
    for (const system::System* follower : followers_) stop = follower->next_stop(stop);
    const bool reached = lead({stop, goal.last_step});
    if (!context->queue().is_recording()) require_sound_state();
    for (system::System* follower : followers_) follower->follow(reached ? stop : clock.time, reached);
    if (reached && stop < goal.time) continue;
    if (reached && !context->queue().is_recording()) contents.solids->end_forces();
    return reached;
  }
}

}  // namespace myriad
