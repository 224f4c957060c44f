#include "world/state.hpp"

#include <fmt/format.h>

namespace myriad {
namespace {

Scene with_sound_speed(Scene scene, double sound_speed) {
  if (sound_speed > 0) scene.fluid.sound_speed = sound_speed;
  return scene;
}

}  // namespace

World::State::State(Device on, Scene description, const world::RecordSource* saved, double sound_speed)
    : device(std::move(on)),
      context(device.context()),
      scene(std::move(description)),
      layout(*context, with_sound_speed(scene, sound_speed)) {
  if (layout.solids) {
    solids.emplace(device, *layout.solids);
    if (saved != nullptr) world::load_solids(*solids, *saved);
    if (!layout.water && layout.solids->moves()) dry.emplace(*context, *solids, saved);
  }
  if (layout.plain) {
    particles::Systems& systems = make_plain(*layout.plain);
    saved != nullptr ? world::load_plain(systems, *saved) : systems.seed();
  }
  if (layout.water) water.emplace(*context, scene, *layout.water, solids ? &*solids : nullptr, saved);
}

World::State::State(State& elder, Scene description, const world::WaterLayout::SeedSource& seed_source)
    : device(elder.device),
      context(elder.context),
      scene(std::move(description)),
      layout(*context, with_sound_speed(scene, elder.water ? elder.water->model->sound_speed : 0),
             seed_source),
      wall_seconds(elder.wall_seconds),
      is_altered(true) {
  if (layout.solids) {
    solids.emplace(device, *layout.solids).take_over(elder.solids ? &*elder.solids : nullptr, elder.time());
    if (!layout.water && layout.solids->moves())
      dry.emplace(*context, *solids, nullptr).start_at(elder.time(), elder.steps());
  }
  if (layout.plain) make_plain(*layout.plain).take_over(elder.plain ? &*elder.plain : nullptr, elder.time());
  if (layout.water) water.emplace(*context, scene, *layout.water, solids ? &*solids : nullptr, nullptr);
}

particles::Systems& World::State::make_plain(const particles::Model& model) {
  return plain.emplace(*context, model, scene.simulation.duration, layout.plain_gpu_bytes,
                       solids ? solids->surfaces().bindings() : gpu::Bindings{});
}

void World::State::require_sound_state() {
  collect_recording();
  if (water) water->stepper->require_sound_state();
  if (plain) plain->require_sound_state();
  if (solids) solids->require_sound_state();
}

void World::State::require_future(double later) const {
  if (!(later >= time()))
    throw InputError(fmt::format("cannot advance from {} s back to {} s", time(), later));
}

void World::State::blaming_solids(const std::function<void()>& stepping) const {
  try {
    stepping();
  } catch (const SimulationError&) {
    if (solids) solids->require_sound_state();
    throw;
  }
}

bool World::State::advance_leader(double time, std::uint64_t last_step) {
  bool reached = dry && dry->advance_to(time, last_step);
  if (water) blaming_solids([&] { reached = water->stepper->advance_to(time, last_step); });
  require_sound_state();
  return reached;
}

double World::State::time() const {
  if (recorded_to) return *recorded_to;
  if (water) return water->stepper->time();
  if (dry) return dry->time();
  return plain ? plain->time() : 0;
}

const deformable::Deformables* World::State::deformables() const {
  if (!solids) return nullptr;
  const auto& all = solids->deformables();
  return all ? &*all : nullptr;
}

std::uint64_t World::State::steps() const {
  if (water) return water->stepper->steps();
  if (dry) return dry->steps();
  return plain ? plain->steps() : 0;
}

}  // namespace myriad
