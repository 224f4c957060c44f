#include "world/snapshot.hpp"

#include "world/state.hpp"

namespace myriad::world {

const ranks::Communicator& communicator_of(const World& world) {
  return world.state().context->communicator();
}

void save_world(const World& world, const system::RecordSink& sink) {
  World::State& state = world.state();
  state.require_sound_state();
  // What has taken no step is seeded again.
  if (state.clock.steps == 0 && !state.is_altered) return;
  if (communicator_of(world).is_root()) {
    sink("world", system::fields(state.wall_seconds), {});
    sink("clock", system::fields(state.clock.time, state.clock.steps), {});
    if (const auto ticks = state.clock.ticks) sink("clock.ticks", system::fields(*ticks), {});
  }
  for (const auto& system : state.systems) system->save(sink);
}

system::Clock load_clock(const system::RecordSource& source) {
  system::Clock clock;
  system::read_fields(source, "clock", clock.time, clock.steps);
  system::require_sound_record(system::is_a_time(clock.time));
  if (std::uint64_t ticks = 0; system::find_fields(source, "clock.ticks", ticks)) clock.ticks = ticks;
  return clock;
}

World load_world(const Device& device, Scene scene, const system::RecordSource& source) {
  double wall_seconds = 0;
  if (!system::find_fields(source, "world", wall_seconds)) return {device, scene};
  auto state = std::make_unique<World::State>(device, std::move(scene), &source);
  state->is_altered = true;
  state->wall_seconds = wall_seconds;
  return World(std::move(state));
}

}  // namespace myriad::world
