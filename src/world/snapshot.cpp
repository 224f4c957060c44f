#include "world/snapshot.hpp"

#include <map>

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
    sink("world.founders", system::fields(std::uint64_t{state.roster.founders()}), {});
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

namespace {

std::unique_ptr<World::State> load_state(const Device& device, Scene scene,
                                         const system::RecordSource& source) {
  double wall_seconds = 0;
  if (!system::find_fields(source, "world", wall_seconds))
    return std::make_unique<World::State>(device, std::move(scene));
  std::uint64_t founders = scene.bodies.size();
  system::find_fields(source, "world.founders", founders);
  system::require_sound_record(founders <= scene.bodies.size());
  if (founders < scene.bodies.size()) validate(scene);
  auto state = std::make_unique<World::State>(device, std::move(scene), source, founders);
  state->wall_seconds = wall_seconds;
  return state;
}

}  // namespace

World load_world(const Device& device, Scene scene, const system::RecordSource& source) {
  return World(load_state(device, std::move(scene), source));
}

}  // namespace myriad::world

namespace myriad {

struct Snapshot::Records {
  Scene scene;
  std::multimap<std::string, std::vector<std::byte>, std::less<>> by_name{};
};

Snapshot World::snapshot() const {
  if (state_->context->communicator().is_spread())
    throw InputError("a world that is spread over ranks has no snapshots; save a checkpoint");
  Snapshot::Records records{scene()};
  world::save_world(*this, [&](std::string_view name, system::Bytes head, system::Bytes rest) {
    std::vector<std::byte>& bytes =
        records.by_name.emplace(name, std::vector(head.begin(), head.end()))->second;
    bytes.insert(bytes.end(), rest.begin(), rest.end());
  });
  return {std::make_shared<const Snapshot::Records>(std::move(records))};
}

void World::restore(const Snapshot& snapshot) {
  if (!snapshot.records) throw InputError("the snapshot is empty");
  const auto read = [&](std::string_view name, const system::RecordReceiver& receive,
                        const system::RecordFilter& wanted) {
    const auto [first, end] = snapshot.records->by_name.equal_range(name);
    std::for_each(first, end, [&](const auto& record) { system::filtered(receive, wanted)(record.second); });
  };
  State::succeed(state_, world::load_state(state_->layout.device, snapshot.records->scene, {read}));
}

}  // namespace myriad
