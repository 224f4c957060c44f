// What a world hands to the host.
#include "world/state.hpp"

namespace myriad {

std::vector<std::vector<double>> World::read_probes() const {
  state_->require_sound_state();
  if (!state_->water) return {};
  return state_->water->probes.read(state_->water->stepper->store());
}

Later<std::vector<std::vector<double>>> World::read_probes_later() const {
  auto& water = state_->water;
  if (!water || state_->context->communicator().is_spread()) return Later(read_probes());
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
  const deformable::Deformables* deformables = state_->deformables();
  return deformables != nullptr ? deformables->read() : std::vector<SurfaceState>{};
}

Later<std::vector<SurfaceState>> World::read_surfaces_later() const {
  const deformable::Deformables* deformables = state_->deformables();
  return deformables != nullptr ? deformables->read_later(state_->context)
                                : Later(std::vector<SurfaceState>{});
}

std::vector<SurfaceState> World::read_rigid_surfaces() const {
  state_->require_sound_state();
  if (auto& solids = state_->solids) return solids->read_rigid_surfaces();
  const solids::Model model(scene(), std::nullopt);
  return solids::Solids(state_->device, model).read_rigid_surfaces();
}

}  // namespace myriad
