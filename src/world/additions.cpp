// A world takes in new things by handing its state to a successor, which is laid out for the larger scene.
#include <algorithm>

#include "world/state.hpp"

namespace myriad {
namespace {

template <class Item>
void append(std::vector<Item>& items, const std::vector<Item>& more) {
  items.insert(items.end(), more.begin(), more.end());
}

// As they would start in an empty domain.
FluidVolume points_of(const World& world, const std::vector<FluidVolume>& volumes) {
  const Scene& scene = world.scene();
  Scene alone{.simulation = scene.simulation, .domain = scene.domain, .fluid = scene.fluid};
  alone.fluid.volumes = volumes;
  if (const double speed = world.statistics().sound_speed; speed > 0) alone.fluid.sound_speed = speed;
  Points points;
  World(world.state().layout.device, alone).read_fluid([&](std::span<const FluidParticle> block) {
    for (const FluidParticle& particle : block) {
      points.positions.push_back(particle.position);
      points.velocities.push_back(particle.velocity);
      points.pressures.push_back(particle.pressure);
    }
  });
  return {.points = std::make_shared<const Points>(std::move(points))};
}

}  // namespace

void World::add(const Additions& more) {
  State& elder = *state_;
  elder.require_sound_state();
  if (elder.context->communicator().is_spread())
    throw InputError("nothing can be added to a world that is spread over ranks");
  if (elder.contents.liquid == nullptr &&
      (!more.volumes.empty() || std::ranges::count(more.emitters, Emits::fluid, &Emitter::emits) > 0))
    throw InputError("fluid can be added only to a world that has some, or an emitter of it");

  Scene larger = scene();
  if (!more.volumes.empty()) larger.fluid.volumes.push_back(points_of(*this, more.volumes));
  append(larger.colliders, more.colliders);
  append(larger.bodies, more.bodies);
  append(larger.sinks, more.sinks);
  append(larger.cloths, more.cloths);
  append(larger.soft_bodies, more.soft_bodies);
  for (Emitter emitter : more.emitters) {
    emitter.start = std::max(emitter.start, time());
    larger.emitters.push_back(emitter);
  }
  State::succeed(state_, std::make_unique<State>(elder, larger));
}

}  // namespace myriad
