#include "world/snapshot.hpp"

#include "world/state.hpp"

namespace myriad::world {
namespace {

struct WorldRecord {
  double wall_seconds = 0;
  double sound_speed = 0;  ///< A default one may depend on the duration
};

struct PlainRecord {
  double time = 0;
  std::uint64_t steps = 0;
};

void save_plain(particles::Systems& plain, const RecordSink& sink) {
  sink(Record::plain, bytes_of(PlainRecord{plain.time(), plain.steps()}), {});
  std::uint64_t index = 0;
  for (particles::System& system : plain.all()) {
    system.read([&](std::uint64_t serial, std::span<const glm::uvec4> quads) {
      sink(Record::plain_block, bytes_of(std::array{index, serial}), std::as_bytes(quads));
    });
    ++index;
  }
}

}  // namespace

const ranks::Communicator& communicator_of(const World& world) {
  return world.state().context->communicator();
}

void save_world(const World& world, const RecordSink& receive) {
  World::State& state = world.state();
  const bool leads = communicator_of(world).is_root();
  const RecordSink sink = [&](Record kind, Bytes head, Bytes body) {
    if (leads || kind == Record::fluid_block || kind == Record::plain_block) receive(kind, head, body);
  };
  state.require_sound_state();
  // What has taken no step is seeded again.
  if (world.steps() == 0 && !state.is_altered) return;
  sink(Record::world, bytes_of(WorldRecord{state.wall_seconds, world.statistics().sound_speed}), {});
  if (state.water) state.water->stepper->save(sink);
  if (state.plain) save_plain(*state.plain, sink);
  if (state.dry) state.dry->save(sink);
  if (!state.solids || !leads) return;
  state.solids->save([&](std::uint64_t part, std::uint64_t first, std::span<const gpu::Row> rows) {
    sink(Record::solid_rows, bytes_of(std::array{part, first}), std::as_bytes(rows));
  });
}

void load_solids(solids::Solids& solids, const RecordSource& source) {
  source(Record::solid_rows, [&](Bytes bytes) {
    const auto [part, first] = take<std::array<std::uint64_t, 2>>(bytes);
    solids.restore(part, first, items_of<gpu::Row>(bytes));
  });
  solids.settle();
}

void load_plain(particles::Systems& plain, const RecordSource& source) {
  const auto record = find_record<PlainRecord>(source, Record::plain);
  if (!record) throw InputError("the checkpoint lacks the plain particles");
  require_sound_record(is_a_time(record->time));
  plain.resume_at(record->time, record->steps);
  source(Record::plain_block, [&](Bytes bytes) {
    const auto [index, serial] = take<std::array<std::uint64_t, 2>>(bytes);
    require_sound_record(index < plain.all().size());
    plain.all()[index].restore(serial, items_of<glm::uvec4>(bytes));
  });
  for (particles::System& system : plain.all()) system.finish_restoring();
  plain.count();
}

World load_world(const Device& device, Scene scene, const RecordSource& source) {
  const auto record = find_record<WorldRecord>(source, Record::world);
  if (!record) return {device, scene};
  auto state = std::make_unique<World::State>(device, std::move(scene), &source, record->sound_speed);
  state->is_altered = true;
  state->wall_seconds = record->wall_seconds;
  return World(std::move(state));
}

}  // namespace myriad::world
