#include "fluid/lattice.hpp"

#include <algorithm>
#include <glm/geometric.hpp>
#include <map>
#include <numeric>
#include <tuple>

namespace myriad::fluid {
namespace {

using geometry::Bounds;
using geometry::CellBox;
using geometry::Grid;
using geometry::Units;

constexpr auto units = static_cast<double>(geometry::units_per_cell);

// Labels each volume with the first box, or else the first sphere, of those it is connected to.
std::vector<std::size_t> find_leaders(const std::vector<Bounds>& shapes, const std::vector<Bounds>& boxes,
                                      glm::dvec3 step) {
  std::vector<std::size_t> leaders(shapes.size());
  std::iota(leaders.begin(), leaders.end(), 0);
  const auto precedence = [&](std::size_t volume) { return std::pair(shapes[volume].radius > 0, volume); };
  for (std::size_t a = 0; a < boxes.size(); ++a) {
    for (std::size_t b = 0; b < a; ++b) {
      const glm::dvec3 gap = glm::max(boxes[a].low - boxes[b].high, boxes[b].low - boxes[a].high);
      if (glm::any(glm::greaterThanEqual(gap, step))) continue;
      const auto [kept, lost] = std::ranges::minmax({leaders[a], leaders[b]}, {}, precedence);
      std::ranges::replace(leaders, lost, kept);
    }
  }
  return leaders;
}

bool touches(const Bounds& sphere, const CellBox& cells, const Grid& grid) {
  const glm::dvec3 nearest = glm::clamp(sphere.low, glm::dvec3(cells.min), glm::dvec3(cells.max));
  return glm::length((nearest - sphere.low) * grid.cell_size()) <= 1.001 * sphere.radius * grid.cell_width();
}

}  // namespace

SiteRange Lattice::sites_in(const CellBox& cells) const {
  const auto first_site_from = [&](glm::ivec3 cell) {
    const Units distance = Units(cell) * geometry::units_per_cell - anchor;
    return distance / step + Units(glm::greaterThan(distance % step, Units(0)));
  };
  return {first_site_from(cells.min), first_site_from(cells.max)};
}

std::vector<Lattice> lay_lattices(const Scene& scene, const Model& model) {
  const Grid& grid = model.grid;
  const glm::dvec3 axes(grid.axes());
  const glm::dvec3 step = glm::round(model.spacing / grid.cell_size() * units) / units;
  std::vector<Bounds> shapes;
  std::vector<Bounds> boxes;
  std::vector<std::size_t> indices;
  for (const FluidVolume& volume : scene.fluid.volumes) {
    if (volume.points) continue;
    indices.push_back(&volume - scene.fluid.volumes.data());
    const Bounds box = shapes.emplace_back(Bounds::of(volume.shape, grid)).enclosure(grid);
    boxes.push_back({glm::max(box.low, 0.0), glm::min(box.high, grid.far_corner())});
  }

  const std::vector<std::size_t> leaders = find_leaders(shapes, boxes, step);
  std::vector<Lattice> lattices;
  for (std::size_t volume = 0; volume < shapes.size(); ++volume) {
    const Bounds& lead = boxes[leaders[volume]];
    // A box's sites start half a step inside it; a sphere's are centred.
    const glm::dvec3 spare =
        lead.high - lead.low - step * glm::max(glm::round((lead.high - lead.low) / step), 1.0);
    const glm::dvec3 anchor =
        (lead.low + step / 2.0 + (shapes[leaders[volume]].radius > 0 ? spare / 2.0 : glm::dvec3(0))) * axes;
    // A site exactly on a face belongs to the side above it, whichever way the face was rounded.
    const auto first_site_from = [&](glm::dvec3 corner) {
      return glm::ceil((corner - anchor) / step - 1e-3) * axes;
    };
    const glm::dvec3 first = first_site_from(boxes[volume].low);
    const glm::dvec3 end = first_site_from(boxes[volume].high) + 1.0 - axes;

    Lattice lattice{Units(glm::round(anchor * units)), Units(step * units), leaders[volume],
                    {Units(first), Units(end)},        shapes[volume],      indices[volume]};
    if (lattice.shape.radius == 0)
      lattice.shape = {anchor + (first - 0.5) * step, anchor + (end - 0.5) * step};
    lattice.sites = lattice.sites.clipped(lattice.sites_in(grid.cells()));
    lattices.push_back(lattice);
  }
  return lattices;
}

space::Histogram predict_histogram(const std::vector<Lattice>& lattices, const Grid& grid,
                                   std::uint32_t brick_bits) {
  const int brick = 1 << brick_bits;
  const auto brick_of = [&](const Lattice& lattice, Units site) {
    return glm::ivec3((lattice.anchor + site * lattice.step) / (geometry::units_per_cell * brick));
  };
  space::Histogram histogram;
  // Where volumes overlap, a brick still holds no more than its sites.
  std::map<std::tuple<std::size_t, int, int, int>, std::size_t> shared_tallies;
  for (const Lattice& lattice : lattices) {
    if (lattice.sites.count() == 0) continue;
    const bool alone = std::ranges::count(lattices, lattice.group, &Lattice::group) == 1;
    CellBox{brick_of(lattice, lattice.sites.min), brick_of(lattice, lattice.sites.max - std::int64_t{1}) + 1}
        .for_each([&](glm::ivec3 at) {
          const CellBox cells = CellBox{at * brick, (at + 1) * brick}.clipped(grid.cells());
          if (lattice.shape.radius > 0 && !touches(lattice.shape, cells, grid)) return;
          const SiteRange room = lattice.sites_in(cells);
          std::size_t index = histogram.size();
          if (!alone)
            index = shared_tallies.try_emplace({lattice.group, at.z, at.y, at.x}, index).first->second;
          if (index == histogram.size()) histogram.push_back({cells, 0});
          const double wanted =
              static_cast<double>(histogram[index].count) + room.clipped(lattice.sites).count();
          histogram[index].count = static_cast<std::uint64_t>(std::min(wanted, room.count()));
        });
  }
  return histogram;
}

}  // namespace myriad::fluid
