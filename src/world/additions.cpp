// A world takes in new things by handing its state to a successor, which is laid out for the larger scene.
#include <fmt/format.h>
#include <algorithm>
#include <glm/geometric.hpp>

#include "geometry/cell_map.hpp"
#include "world/state.hpp"

namespace myriad {
namespace {

// In spacings. New fluid that would be nearer than this to old is left out.
constexpr double least_distance = 0.8;

template <class Item>
void append(std::vector<Item>& items, const std::vector<Item>& more) {
  items.insert(items.end(), more.begin(), more.end());
}

// A pin takes hold of its carrier as that stands at the world's start.
template <class Pinned>
void refuse_moving_carriers(const Scene& scene, const std::vector<Pinned>& added) {
  for (const Pinned& solid : added) {
    for (const Pin& pin : solid.pin) {
      const auto carrier = std::ranges::find(scene.colliders, pin.to, &Collider::name);
      if (!pin.to.empty() && carrier != scene.colliders.end() && collision::is_kinematic(*carrier))
        throw InputError(
            fmt::format(R"("{}" cannot be added with a pin on "{}", which moves)", solid.name, pin.to));
    }
  }
}

// As they would start in an empty domain.
FluidVolume points_of(const World& world, const std::vector<FluidVolume>& volumes) {
  const Scene& scene = world.scene();
  Scene alone{.simulation = scene.simulation, .domain = scene.domain, .fluid = scene.fluid};
  alone.fluid.volumes = volumes;
  alone.fluid.sound_speed = world.statistics().sound_speed;
  Points points;
  World(world.state().device, alone).read_fluid([&](std::span<const FluidParticle> block) {
    for (const FluidParticle& particle : block) {
      points.positions.push_back(particle.position);
      points.velocities.push_back(particle.velocity);
      points.pressures.push_back(particle.pressure);
    }
  });
  return {.points = std::make_shared<const Points>(std::move(points))};
}

// The emitters' ids follow those of the volumes, so they shift. They keep their order.
fluid::Seeds old_water(const World::State& elder, const world::WaterLayout& heir) {
  const world::WaterLayout& layout = *elder.layout.water;  // NOLINT(bugprone-unchecked-optional-access)
  const fluid::Model& model = layout.model;
  fluid::Seeds seeds;
  elder.water->stepper->read([&](const space::Block& block) {  // NOLINT(bugprone-unchecked-optional-access)
    for (std::size_t index = 0; index < model.encoding.count(block); ++index) {
      space::StoredParticle seed = model.encoding.decode(model.grid, block, index);
      const auto after = std::ranges::upper_bound(
          layout.emitters, seed.id, {},
          [](const fluid::FluidEmitter& emitter) { return emitter.record.first_id; });
      if (model.encoding.has_ids && after != layout.emitters.begin())
        seed.id +=
            heir.emitters[after - 1 - layout.emitters.begin()].record.first_id - after[-1].record.first_id;
      if (model.grid.cells().contains(fluid::cell_of(seed))) seeds.push_back(seed);
    }
  });
  return seeds;
}

void add_where_dry(const fluid::Model& model, const fluid::Seeds& fresh, fluid::Seeds& seeds) {
  const geometry::Grid& grid = model.grid;
  geometry::CellMap<std::vector<std::size_t>> near;
  for (std::size_t index = 0; index < fresh.size(); ++index)
    near[fluid::cell_of(fresh[index])].push_back(index);
  geometry::CellBox reached;
  for (const auto& [cell, indices] : near)
    reached = reached.joined(geometry::CellBox{cell, cell + 1}.grown(grid.axes()));

  std::vector<bool> is_wet(fresh.size());
  for (const space::StoredParticle& old : seeds) {
    const geometry::CellBox home{fluid::cell_of(old), fluid::cell_of(old) + 1};
    for (const glm::ivec3& shift : grid.shifts_onto(home, reached)) {
      const geometry::Units at = old.units + geometry::Units(shift) * geometry::units_per_cell;
      home.shifted(shift).grown(grid.axes()).for_each([&](glm::ivec3 cell) {
        const auto found = near.find(cell);
        if (found == near.end()) return;
        for (const std::size_t index : found->second) {
          const glm::dvec3 gap =
              glm::dvec3(fresh[index].units - at) / double{geometry::units_per_cell} * grid.cell_size();
          if (glm::length(gap) < least_distance * model.spacing) is_wet[index] = true;
        }
      });
    }
  }
  for (std::size_t index = 0; index < fresh.size(); ++index)
    if (!is_wet[index]) seeds.push_back(fresh[index]);
}

}  // namespace

void World::add(const Additions& more) {
  State& elder = *state_;
  elder.require_sound_state();
  if (elder.context->communicator().is_spread())
    throw InputError("nothing can be added to a world that is spread over ranks");
  if (!elder.water &&
      (!more.volumes.empty() || std::ranges::count(more.emitters, Emits::fluid, &Emitter::emits) > 0))
    throw InputError("fluid can be added only to a world that has some, or an emitter of it");

  Scene larger = scene();
  if (!more.volumes.empty()) larger.fluid.volumes.push_back(points_of(*this, more.volumes));
  append(larger.colliders, more.colliders);
  append(larger.bodies, more.bodies);
  append(larger.sinks, more.sinks);
  append(larger.cloths, more.cloths);
  append(larger.soft_bodies, more.soft_bodies);
  refuse_moving_carriers(larger, more.cloths);
  refuse_moving_carriers(larger, more.soft_bodies);
  for (Emitter emitter : more.emitters) {
    emitter.start = std::max(emitter.start, time());
    larger.emitters.push_back(emitter);
  }
  std::uint64_t added = 0;
  const auto sow = [&](const world::WaterLayout& heir) {
    fluid::Seeds seeds = old_water(elder, heir);
    if (more.volumes.empty()) return seeds;
    const FluidVolume& volume = larger.fluid.volumes.back();
    fluid::Seeds fresh;
    fluid::add_seeds(heir.model, volume,
                     static_cast<std::uint64_t>(heir.sites) - volume.points->positions.size(), fresh);
    const std::size_t before = seeds.size();
    add_where_dry(heir.model, fresh, seeds);
    added = seeds.size() - before;
    return seeds;
  };
  auto heir = std::make_unique<State>(elder, larger, sow);
  if (heir->water && elder.water) heir->water->stepper->take_over(*elder.water->stepper, added);
  heir->latest = elder.latest;
  *heir->latest = {heir.get(), heir->latest->edition + 1};
  state_ = std::move(heir);
}

}  // namespace myriad
