#include "compute/scan.hpp"

namespace myriad::compute {
namespace {

using gpu::divide_rounding_up;

constexpr std::uint32_t lanes = 256;
constexpr std::uint32_t quads_per_lane = Scan::tile_items / lanes / 4;

gpu::Shader shader(const char* file) {
  return {file, gpu::declare_constant("QUADS_PER_LANE", quads_per_lane), lanes};
}
gpu::Shader up_shader() {
  return shader("compute/scan_up.wgsl");
}
gpu::Shader down_shader() {
  return shader("compute/scan_down.wgsl");
}

}  // namespace

std::vector<gpu::Shader> Scan::shaders() {
  return {up_shader(), down_shader()};
}

Scan::Scan(gpu::Context& context, std::uint64_t max_items)
    : up_(&context.kernel(up_shader())), down_(&context.kernel(down_shader())), zero_(context, "scan", 4) {
  for (std::uint64_t count = max_items; count > tile_items;) {
    count = divide_rounding_up(count, tile_items);
    levels_.push_back({{context, "scan", 4 * count}, {context, "scan", 4 * count}});
  }
}

std::vector<gpu::Dispatch> Scan::plan(const gpu::Buffer& items, const gpu::Buffer& prefixes,
                                      std::uint64_t count) const {
  std::vector<gpu::Dispatch> dispatches;
  if (count > 0) plan_level(0, items, prefixes, count, dispatches);
  return dispatches;
}

void Scan::plan_level(std::size_t level, const gpu::Buffer& items, const gpu::Buffer& prefixes,
                      std::uint64_t count, std::vector<gpu::Dispatch>& dispatches) const {
  const std::uint64_t tiles = divide_rounding_up(count, tile_items);
  const std::uint64_t bytes = 16 * divide_rounding_up(count, 4);
  const gpu::Bindings data{{"items", {items, bytes}}, {"prefixes", {prefixes, bytes}}};
  const gpu::Buffer* tile_starts = &zero_;
  if (tiles > 1) {
    const Level& above = levels_.at(level);
    dispatches.push_back(up_->over(tiles * lanes, data + gpu::Bindings{{"tile_totals", above.totals}}));
    plan_level(level + 1, above.totals, above.starts, tiles, dispatches);
    tile_starts = &above.starts;
  }
  dispatches.push_back(down_->over(tiles * lanes, data + gpu::Bindings{{"tile_starts", *tile_starts}}));
}

}  // namespace myriad::compute
