#include "fluid/inheritance.hpp"

#include <algorithm>
#include <glm/geometric.hpp>

#include "geometry/cell_map.hpp"

namespace myriad::fluid {
namespace {

// In spacings. New fluid that would be nearer than this to old is left out.
constexpr double least_distance = 0.8;

// The emitters' ids follow those of the volumes, so they shift. They keep their order.
Seeds old_water(FluidSystem& elder, const Layout& heir) {
  const Layout& layout = elder.layout();
  const Model& model = *layout.model;
  Seeds seeds;
  elder.stepper().read([&](const space::Block& block) {
    for (std::size_t index = 0; index < model.encoding.count(block); ++index) {
      space::StoredParticle seed = model.encoding.decode(model.grid, block, index);
      const auto after = std::ranges::upper_bound(
          layout.emitters, seed.id, {}, [](const FluidEmitter& emitter) { return emitter.record.first_id; });
      if (model.encoding.has_ids && after != layout.emitters.begin())
        seed.id +=
            heir.emitters[after - 1 - layout.emitters.begin()].record.first_id - after[-1].record.first_id;
      if (model.grid.cells().contains(cell_of(seed))) seeds.push_back(seed);
    }
  });
  return seeds;
}

void add_where_dry(const Model& model, const Seeds& fresh, Seeds& seeds) {
  const geometry::Grid& grid = model.grid;
  geometry::CellMap<std::vector<std::size_t>> near;
  for (std::size_t index = 0; index < fresh.size(); ++index) near[cell_of(fresh[index])].push_back(index);
  geometry::CellBox reached;
  for (const auto& [cell, indices] : near)
    reached = reached.joined(geometry::CellBox{cell, cell + 1}.grown(grid.axes()));

  std::vector<bool> is_wet(fresh.size());
  for (const space::StoredParticle& old : seeds) {
    const geometry::CellBox home{cell_of(old), cell_of(old) + 1};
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

Inheritance inherit(FluidSystem& elder, const Layout& heir, const FluidVolume* added) {
  Seeds seeds = old_water(elder, heir);
  const std::size_t before = seeds.size();
  if (added != nullptr) {
    Seeds fresh;
    add_seeds(*heir.model, *added, static_cast<std::uint64_t>(heir.sites) - added->points->positions.size(),
              fresh);
    add_where_dry(*heir.model, fresh, seeds);
  }
  const std::uint64_t count = seeds.size() - before;
  return {std::move(seeds), count};
}

}  // namespace myriad::fluid
