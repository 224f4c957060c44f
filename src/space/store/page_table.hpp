#pragma once

#include <list>
#include <unordered_map>
#include <vector>

#include "geometry/cell_map.hpp"
#include "geometry/grid.hpp"
#include "space/store/pool.hpp"

namespace myriad::space {

/// Encoded particles that lie together in space and in memory.
struct Page {
  geometry::CellBox cells;
  Pool::Range range;
  bool on_gpu = false;
  bool asleep = false;
  std::uint32_t readers = 0;  ///< Chunks of the step under way that have yet to use it
  geometry::CellBox chunk{};  ///< The cells of the chunk that it came from
  bool is_ghost = false;      ///< A copy from another rank, for the step under way
};

/// A page, or a periodic image of it.
struct PageImage {
  Page* page;
  glm::ivec3 shift;

  geometry::CellBox cells() const { return page->cells.shifted(shift); }
};

/// How far round its own cells a chunk needs the particles of pages: those that may be so many `cells` from
/// them after moving by `cells_per_speed` (per m/s). With no cells, it needs none.
struct HaloDepth {
  float cells = 0;
  float cells_per_speed = 0;
};

/// Finds pages by place. It hashes cubes of cells, so empty space costs nothing.
class PageTable {
 public:
  PageTable(const geometry::Grid& grid, int bucket_bits) : grid_(grid), bucket_bits_(bucket_bits) {}

  Page& add(const Page& page);
  void remove(const Page& page);
  std::vector<PageImage> overlapping(const geometry::CellBox& cells) const;
  std::list<Page>& all() { return pages_; }

 private:
  geometry::CellBox buckets_of(const geometry::CellBox& cells) const;

  geometry::Grid grid_;
  int bucket_bits_;
  std::list<Page> pages_;
  geometry::CellMap<std::vector<std::list<Page>::iterator>> buckets_;
};

}  // namespace myriad::space
