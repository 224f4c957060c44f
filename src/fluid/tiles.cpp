#include "fluid/tiles.hpp"

#include <algorithm>
#include <cmath>

namespace myriad::fluid {
namespace {

using geometry::CellBox;

// The host looks at each, and each that falls asleep is a dispatch and a page.
constexpr double most_wet_tiles = 8192;

template <class Fits>
void add_in_pieces(const CellBox& box, const Fits& fits, std::vector<CellBox>& boxes) {
  if (box.volume() == 1 || fits(box)) {
    boxes.push_back(box);
    return;
  }
  for (const CellBox& half : box.halves()) add_in_pieces(half, fits, boxes);
}

}  // namespace

Tiles::Tiles(const geometry::Grid& grid, double cells) : grid_(grid) {
  while (cells / std::exp2(bits_ * grid.dimensions()) > most_wet_tiles) ++bits_;
  counts_ = glm::max(grid.cells().max >> bits_, 1);
}

CellBox Tiles::tiles_of(const CellBox& cells) const {
  const auto tile_of = [&](glm::ivec3 cell) { return glm::clamp(cell >> bits_, glm::ivec3(0), counts_ - 1); };
  return {tile_of(cells.min), tile_of(cells.max - 1) + 1};
}

CellBox Tiles::cells_of(const CellBox& tiles) const {
  return {tiles.min << bits_,
          glm::mix(tiles.max << bits_, grid_.cells().max, glm::equal(tiles.max, counts_))};
}

glm::ivec3 Tiles::wrapped(glm::ivec3 tile) const {
  return glm::mix((tile + counts_) % counts_, tile, glm::equal(grid_.period(), glm::ivec3(0)));
}

std::vector<glm::ivec3> Tiles::under(const CellBox& cells) const {
  const CellBox domain = space::owned_cells(grid_, grid_.cells());
  std::vector<glm::ivec3> tiles;
  for (const glm::ivec3& shift : grid_.shifts_onto(cells, domain))
    tiles_of(cells.shifted(shift)).for_each([&](glm::ivec3 tile) { tiles.push_back(tile); });
  return tiles;
}

std::vector<CellBox> Tiles::cover(geometry::CellSet tiles, const space::ChunkLimits& limits,
                                  double particles_per_cell) const {
  const auto fits = [&](const CellBox& cells) {
    const double load =
        cells.grown(limits.table.halo * grid_.axes()).clipped(grid_.cells().grown(grid_.period())).volume() *
        particles_per_cell;
    return limits.allow(grid_, cells) && around(cells).volume() <= AwakeMask::max_tiles &&
           1.1 * load <= static_cast<double>(limits.particles);
  };
  std::vector<glm::ivec3> corners(tiles.begin(), tiles.end());
  std::ranges::sort(corners, {}, [](glm::ivec3 tile) { return std::tuple(tile.x, tile.y, tile.z); });
  std::vector<CellBox> boxes;
  for (const glm::ivec3& corner : corners) {
    if (tiles.erase(corner) == 0) continue;
    CellBox box{corner, corner + 1};
    for (int axis = 0, stuck = 0; stuck < 3; axis = (axis + 1) % 3) {
      CellBox layer = box;
      layer.min[axis] = layer.max[axis]++;
      bool grows = true;
      layer.for_each([&](glm::ivec3 tile) { grows = grows && tiles.contains(tile); });
      grows = grows && fits(cells_of(box.joined(layer)));
      stuck = grows ? 0 : stuck + 1;
      if (!grows) continue;
      layer.for_each([&](glm::ivec3 tile) { tiles.erase(tile); });
      box = box.joined(layer);
    }
    add_in_pieces(cells_of(box), fits, boxes);
  }
  return boxes;
}

}  // namespace myriad::fluid
