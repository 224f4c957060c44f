#pragma once

#include "compute/plan.hpp"

namespace myriad::compute {

/// What is reduced, and how. The expressions are WGSL.
struct Reducer {
  const Type* item;
  const Type* total;
  std::string lift;      ///< A Total, from `item` and `job.scale`
  std::string combine;   ///< A Total, from Totals `a` and `b`
  std::string identity;  ///< A Total
  std::uint32_t loads_per_lane = 16;
  float scale = 1;

  /// Numbers are loaded four at a time.
  bool loads_quads() const { return item->kind == Type::Kind::scalar; }
  std::uint64_t tile_items() const { return std::uint64_t{lanes} * loads_per_lane * (loads_quads() ? 4 : 1); }
  /// Each window starts a new tile.
  std::uint64_t tiles(const Windows& items) const;
};

/// Where a window's tiles begin among the totals.
struct TileJob {
  std::uint32_t count = 0;  ///< Of the window's items
  std::uint32_t first_total = 0;
  float scale = 1;

  void describe(RecordLayout& record) const {
    record.named("TileJob").field("count", count).field("first_total", first_total).field("scale", scale);
  }
};

struct TiledWindow {
  std::uint64_t tiles;
  gpu::Bindings bindings;  ///< `job`, `items` and `totals`
};

std::vector<TiledWindow> bind_tiles(Plan& plan, const Reducer& reducer, const Windows& items,
                                    const Chunks& totals);
void plan_tile_totals(Plan& plan, const Reducer& reducer, const std::vector<TiledWindow>& windows);

}  // namespace myriad::compute
