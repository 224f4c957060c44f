#include "compute/reduce.hpp"

#include <fmt/format.h>

#include "myriad/compute/primitives.hpp"
#include "myriad/error.hpp"

namespace myriad::compute {
namespace {

using untyped::Reduction;

constexpr std::uint32_t team_size = 16;
static_assert(team_size * team_size == lanes);

gpu::Shader reduce_shader(const Reducer& reducer) {
  Structs structs;
  structs.add(*reducer.item);
  structs.add(*reducer.total);
  return {"compute/reduce.wgsl",
          structs.wgsl() + declare_codec("item_", *reducer.item, Storage::packed) +
              declare_codec("total_", *reducer.total, Storage::packed) + gpu::declare_records<TileJob>() +
              gpu::declare_constant("QUADS", reducer.loads_quads()) +
              gpu::declare_constant("TEAM_SIZE", team_size) +
              gpu::declare_constant("LOADS_PER_LANE", reducer.loads_per_lane) +
              fmt::format("alias Total = {};\n"
                          "fn lift(item: {}) -> Total {{ return {}; }}\n"
                          "fn combine(a: Total, b: Total) -> Total {{ return {}; }}\n"
                          "fn identity() -> Total {{ return {}; }}\n",
                          reducer.total->name, reducer.item->name, reducer.lift, reducer.combine,
                          reducer.identity),
          lanes};
}

std::string extreme(const std::string& scalar, bool greatest) {
  if (scalar == "f32") return greatest ? "0x1.fffffep127f" : "-0x1.fffffep127f";
  if (scalar == "i32") return greatest ? "0x7FFFFFFFi" : "i32(-0x80000000)";
  return greatest ? "0xFFFFFFFFu" : "0u";
}

// The three numbers that begin at `offset`.
std::string vector_at(const Type& type, std::size_t offset) {
  const std::vector<Type> leaves = leaves_of(type);
  const auto x = std::ranges::find(leaves, offset, &Type::offset);
  if (leaves.end() - x < 3) throw InputError(fmt::format("{} has no vector at byte {}", type.name, offset));
  return fmt::format("vec3f(f32(item{}), f32(item{}), f32(item{}))", x[0].field, x[1].field, x[2].field);
}

Reducer choose_reducer(const Chunks& items, const Type& total, Reduction reduction,
                       std::size_t vector_offset) {
  const Type* item = &items.type();
  switch (reduction) {
    case Reduction::minimum:
      return {item, &total, "item", "min(a, b)", extreme(item->name, true)};
    case Reduction::maximum:
      return {item, &total, "item", "max(a, b)", extreme(item->name, false)};
    case Reduction::bounding_box:
      return {item, &total, fmt::format("Total({0}, {0})", vector_at(*item, vector_offset)),
              "Total(min(a.min, b.min), max(a.max, b.max))",
              fmt::format("Total(vec3f({}), vec3f({}))", extreme("f32", true), extreme("f32", false))};
    case Reduction::mean:
      return {.item = item,
              .total = &total,
              .lift = vector_at(*item, vector_offset) + " * job.scale",
              .combine = "a + b",
              .identity = "Total()",
              .scale = 1 / std::max(static_cast<float>(items.size()), 1.0F)};
    default:
      if (item->name == "f32") return {item, &total, "item", "a + b", "Total()"};
      return {item, &total,
              item->name == "u32" ? "Total(item, 0u)" : "bitcast<Total>(vec2i(item, item >> 31u))",
              "a + b + Total(0u, u32(a.x + b.x < a.x))", "Total()"};
  }
}

}  // namespace

std::uint64_t Reducer::tiles(const Windows& items) const {
  std::uint64_t tiles = 0;
  for (const Window& window : items) tiles += gpu::divide_rounding_up(window.count, tile_items());
  return tiles;
}

std::vector<TiledWindow> bind_tiles(Plan& plan, const Reducer& reducer, const Windows& items,
                                    const Chunks& totals) {
  const Windows total_windows = totals.windows();
  std::vector<TiledWindow> tiled;
  std::uint64_t first = 0;
  for (const Window& window : items) {
    const Window& into = total_windows.at(first / totals.window_size());
    const TileJob job{static_cast<std::uint32_t>(window.count),
                      static_cast<std::uint32_t>(first - into.first), reducer.scale};
    tiled.push_back({std::max<std::uint64_t>(reducer.tiles({window}), 1),
                     {{"job", plan.constants(job)},
                      {"items", reducer.loads_quads() ? window.quads() : window.binding},
                      {"totals", into.binding}}});
    first += tiled.back().tiles;
  }
  return tiled;
}

void plan_tile_totals(Plan& plan, const Reducer& reducer, const std::vector<TiledWindow>& windows) {
  const gpu::Shader shader = reduce_shader(reducer);
  for (const TiledWindow& window : windows) plan.add(shader, window.tiles, window.bindings);
}

void untyped::reduce(const AnyArray& items, Reduction reduction, AnyArray& result,
                     std::size_t vector_offset) {
  const Chunks& answer = result.chunks();
  Plan plan(answer.context());
  Reducer reducer = choose_reducer(items.chunks(), answer.type(), reduction, vector_offset);
  Windows level = items.chunks().windows();
  // A binding cannot be empty.
  if (level.empty()) level = {{0, 0, plan.scratch(*reducer.item, 1).binding(0, 1)}};
  while (reducer.tiles(level) > 1) {
    const Chunks& totals = plan.scratch(answer.type(), reducer.tiles(level));
    plan_tile_totals(plan, reducer, bind_tiles(plan, reducer, level, totals));
    level = totals.windows();
    reducer.item = reducer.total;
    reducer.lift = "item";
  }
  plan_tile_totals(plan, reducer, bind_tiles(plan, reducer, level, answer));
  plan.run();
}

}  // namespace myriad::compute
