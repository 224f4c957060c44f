#include "space/grid/sparse_grid.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <bit>

#include "gpu/context.hpp"
#include "gpu/queue.hpp"
#include "myriad/error.hpp"
#include "space/store/records.hpp"

namespace myriad::space {
namespace {

constexpr std::uint64_t row_bytes = 16;
constexpr std::uint32_t link_side = 4;
// A texture may be 2,048 texels tall, and exact sums hold about this many tiles.
constexpr std::uint32_t max_atlas_layers = 256;
constexpr std::uint64_t max_slots = 1U << 20U;

// Slots come in whole layers of the atlas, so a narrow one wastes least. But wgpu clears a new texture with a
// copy for each plane of texels, and 256 layers of all fields take it 40 ms on an H100.
bool has_right_shape(const Tiling& tiling) {
  constexpr std::uint32_t few_layers = 32;
  constexpr std::uint32_t large_layer = 256;
  const std::uint32_t layer = 1U << (2 * tiling.atlas_bits);
  return tiling.slots <= (layer < large_layer ? few_layers : max_atlas_layers) * layer;
}

Tiling lay_out_tiles(const GridExtent& extent, const TileTotals& capacity) {
  Tiling tiling{.offset = extent.offset(), .period = extent.period, .levels = extent.levels()};
  while (true) {
    const std::uint32_t layer = 1U << (2 * tiling.atlas_bits);
    tiling.fine_slots = (capacity.fine / layer + 1) * layer;
    tiling.slots = tiling.fine_slots + (capacity.coarse / layer + 1) * layer;
    tiling.marked_slots = std::min((capacity.marked / layer + 1) * layer, tiling.fine_slots);
    if (has_right_shape(tiling)) break;
    ++tiling.atlas_bits;
  }
  tiling.directory_mask = std::bit_ceil(tiling.slots + tiling.slots / 2) - 1;
  return tiling;
}

glm::uvec3 atlas_size(const Tiling& tiling, std::uint32_t slots) {
  return {1U << tiling.atlas_bits, 1U << tiling.atlas_bits, slots >> (2 * tiling.atlas_bits)};
}

std::uint32_t slots_of(const Tiling& tiling, SparseGrid::Levels levels) {
  return std::array{tiling.marked_slots, tiling.fine_slots, tiling.slots}.at(
      static_cast<std::size_t>(levels));
}

std::uint64_t list_bytes(const Tiling& tiling) {
  return sizeof(std::uint32_t) *
         (tiling.fine_slots + std::uint64_t{tiling.levels} * (tiling.slots - tiling.fine_slots));
}

gpu::Shader grid_shader(std::string_view name, int dimensions) {
  return {fmt::format("space/grid/{}.wgsl", name),
          declare_tiling(dimensions) + gpu::declare_records<StepGuard>(),
          name == "begin_round" || name == "close" ? 1U : 128U};
}

std::uint64_t most_slots(const gpu::Context& context, const GridExtent& extent, gpu::TexelFormat format) {
  return context.max_texture_bytes() / (extent.cells_per_tile() * gpu::Volume::texel_bytes(format));
}

void require_slots(std::uint64_t slots, std::uint64_t limit) {
  if (slots > limit)
    throw InputError(
        fmt::format("the grid needs {} tiles, and the limit is {}; use a larger spacing", slots, limit));
}

Tiling fitted(const gpu::Context& context, const Tiling& tiling) {
  require_slots(tiling.slots, max_slots);
  const std::uint64_t bytes = std::max(row_bytes * (tiling.directory_mask + 1), list_bytes(tiling));
  if (bytes > context.max_binding_bytes())
    throw InputError(fmt::format("a grid of {} tiles needs bindings of {}; allow larger ones", tiling.slots,
                                 gpu::format_bytes(static_cast<double>(bytes))));
  return tiling;
}

}  // namespace

std::vector<gpu::Shader> SparseGrid::shaders(int dimensions) {
  std::vector<gpu::Shader> all;
  for (const char* name : {"clear", "begin_round", "close", "link"})
    all.push_back(grid_shader(name, dimensions));
  return all;
}

double SparseGrid::bytes_for(const GridExtent& extent, const TileTotals& capacity,
                             const std::map<Levels, double>& cell_bytes) {
  const Tiling tiling = lay_out_tiles(extent, capacity);
  const std::uint64_t tables = row_bytes * (tiling.directory_mask + 1 + tiling.slots) + list_bytes(tiling) +
                               sizeof(std::uint32_t) * link_side * link_side * link_side * tiling.slots;
  auto bytes = static_cast<double>(tables);
  for (const auto& [levels, each] : cell_bytes)
    bytes += each * extent.cells_per_tile() * slots_of(tiling, levels);
  return bytes;
}

SparseGrid::SparseGrid(gpu::Context& context, const GridExtent& extent, const TileTotals& capacity)
    : context_(&context),
      extent_(extent),
      tiling_(fitted(context, lay_out_tiles(extent, capacity))),
      tiling_record_(context.queue().upload("grid's tiles", tiling_)),
      directory_(context, "grid's tiles", row_bytes * (tiling_.directory_mask + 1)),
      keys_(context, "grid's tiles", row_bytes * tiling_.slots),
      lists_(context, "grid's tiles", list_bytes(tiling_)),
      counts_(context, "grid's tiles", sizeof(TileCounts)),
      totals_(context, "grid's tiles", sizeof(TileTotals)),
      links_(context, "grid's tiles", gpu::TexelFormat::r32uint,
             link_side * atlas_size(tiling_, tiling_.slots)) {}

bool SparseGrid::halves_wide_fields() const {
  return tiling_.fine_slots > most_slots(*context_, extent_, gpu::TexelFormat::rgba32uint);
}

gpu::Volume SparseGrid::make_field(gpu::TexelFormat format, Levels levels) const {
  require_slots(slots_of(tiling_, levels), most_slots(*context_, extent_, format));
  const glm::uvec3 tile(GridExtent::tile_side, extent_.dimensions == 3 ? GridExtent::tile_side : 1,
                        GridExtent::tile_side);
  return {*context_, "a field of the grid", format, tile * atlas_size(tiling_, slots_of(tiling_, levels))};
}

// Sheets of water lose only one factor of two in each direction along them.
std::uint64_t SparseGrid::workgroups(std::uint32_t level) const {
  constexpr std::uint64_t most = 1U << 12U;  // More than any GPU runs at once
  return std::clamp<std::uint64_t>(tiling_.fine_slots >> (level * (extent_.dimensions - 1)), 2, most);
}

gpu::Bindings SparseGrid::bindings() const {
  return {{"tiling", tiling_record_}, {"directory", directory_}, {"tile_keys", keys_},
          {"tile_lists", lists_},     {"tile_counts", counts_},  {"tile_totals", totals_},
          {"tile_links", links_}};
}

gpu::Dispatch SparseGrid::over(const char* name, std::uint64_t items, const gpu::Bindings& more) const {
  return context_->kernel(grid_shader(name, extent_.dimensions)).over(items, bindings() + more);
}

SparseGrid::Kernels SparseGrid::kernels(const gpu::Bindings& guard) const {
  return {over("clear", tiling_.directory_mask + 1, guard),
          over("begin_round", 1),
          {over("close", 1, guard), over("link", 32 * workgroups(0))}};
}

TileCounts SparseGrid::read_counts() const {
  return context_->queue().read(counts_).record<TileCounts>();
}

std::vector<HeldTile> SparseGrid::read_tiles(const TileCounts& counts) const {
  const auto read = [&](std::uint32_t first, std::uint32_t count) {
    return std::pair(first, context_->queue().read(keys_, first * row_bytes, count * row_bytes));
  };
  std::vector<HeldTile> tiles;
  for (auto [slot, keys] : {read(1, counts.fine.value), read(tiling_.fine_slots, counts.coarse.value)})
    for (const TileName& name : keys.items<TileName>()) tiles.push_back({name, slot++});
  return tiles;
}

void SparseGrid::write_counts(const TileCounts& counts) const {
  context_->queue().write_record(counts_, counts);
}

}  // namespace myriad::space
