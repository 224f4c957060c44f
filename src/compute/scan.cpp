#include "compute/scan.hpp"

#include <fmt/format.h>

#include "compute/reduce.hpp"
#include "myriad/compute/primitives.hpp"

namespace myriad::compute {
namespace {

constexpr std::uint32_t rows = scan_tile_items / lanes / 4;

gpu::Shader down_shader(const gpu::Context& context, const ScanOptions& options, bool in_place) {
  return {"compute/scan_down.wgsl",
          declare_workgroup_scan(context, lanes) + gpu::declare_records<TileJob>() +
              fmt::format("alias Number = {};\n", options.number->name) +
              gpu::declare_constant("ROWS", rows) + gpu::declare_constant("IN_PLACE", in_place) +
              gpu::declare_constant("FLAGS", options.flags) +
              gpu::declare_constant("INCLUSIVE", options.inclusive),
          lanes};
}

}  // namespace

std::uint32_t scan_team_size(const gpu::Context& context) {
  return context.subgroup_size() != 0 ? context.subgroup_size() : 16;
}

std::string declare_workgroup_scan(const gpu::Context& context, std::uint32_t workgroup_size) {
  return gpu::declare_constant("SUBGROUPS", context.subgroup_size() != 0) +
         gpu::declare_constant("TEAM_SIZE", scan_team_size(context)) +
         gpu::declare_constant("TEAMS", workgroup_size / scan_team_size(context));
}

void plan_scan(Plan& plan, const Windows& items, const Windows& sums, const ScanOptions& options) {
  if (items.empty()) return;
  const Reducer reducer{options.number, options.number, options.flags ? "Total(item != 0)" : "item",
                        "a + b",        "Total()",      rows};
  const Chunks& totals = plan.scratch(*options.number, reducer.tiles(items));
  // A single tile starts at the zero that its total is left at.
  const std::vector<TiledWindow> tiled = bind_tiles(plan, reducer, items, totals);
  if (totals.size() > 1) {
    plan_tile_totals(plan, reducer, tiled);
    plan_scan(plan, totals.windows(), totals.windows(), {options.number});
  }
  const gpu::Shader down =
      down_shader(plan.context(), options, items.front().binding == sums.front().binding);
  for (std::size_t index = 0; index < tiled.size(); ++index)
    plan.add(down, tiled[index].tiles, tiled[index].bindings + gpu::Bindings{{"sums", sums[index].quads()}});
}

void untyped::scan(const AnyArray& items, AnyArray& sums, bool inclusive) {
  items.chunks().require_match(sums.chunks(), "scan");
  Plan plan(items.chunks().context());
  plan_scan(plan, items.chunks().windows(), sums.chunks().windows(), {&items.chunks().type(), inclusive});
  plan.run();
}

}  // namespace myriad::compute
