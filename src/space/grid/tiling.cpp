#include "space/grid/tiling.hpp"

#include <algorithm>
#include <bit>

#include "gpu/shader.hpp"

namespace myriad::space {

glm::ivec3 GridExtent::offset() const {
  return 2 * glm::ivec3(glm::equal(period, glm::ivec3(0))) * glm::ivec3(1, dimensions - 2, 1);
}

geometry::CellBox GridExtent::tiles_around(const geometry::CellBox& box) const {
  const geometry::CellBox near = box.grown({1, dimensions - 2, 1}).clipped({-offset(), cells + offset()});
  return {(near.min + offset()) / tile_side, (near.max + offset() + tile_side - 1) / tile_side};
}

std::uint32_t GridExtent::levels() const {
  const glm::ivec3 tiles = (cells + 2 * offset() + tile_side - 1) / tile_side;
  const auto longest = static_cast<std::uint32_t>(std::max({tiles.x, tiles.y, tiles.z}));
  return std::min<std::uint32_t>(std::bit_width(longest - 1) + 1, max_levels);
}

glm::ivec3 GridExtent::period_on(std::uint32_t level) const {
  return (period + static_cast<int>(1U << level) - 1) >> static_cast<int>(level);
}

glm::ivec3 GridExtent::size_of(glm::ivec3 tile, std::uint32_t level) const {
  const glm::ivec3 whole(tile_side, dimensions == 3 ? tile_side : 1, tile_side);
  return glm::mix(glm::min(period_on(level) - tile_side * tile, whole), whole,
                  glm::equal(period, glm::ivec3(0)));
}

std::string declare_tiling(int dimensions) {
  return gpu::declare_constant("DIMENSIONS", static_cast<std::uint32_t>(dimensions)) +
         gpu::declare_constant("FOREIGN", foreign_bit) + gpu::declare_constant("BORDER", border_bit) +
         gpu::declare_constant("ALL_TILES", static_cast<std::uint32_t>(Region::all)) +
         gpu::declare_constant("BORDER_TILES", static_cast<std::uint32_t>(Region::border)) +
         gpu::declare_records<Tiling, TileCounts, TileTotals>();
}

}  // namespace myriad::space
