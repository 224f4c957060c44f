#include "gpu/table.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <ranges>

#include "gpu/api.hpp"
#include "gpu/context.hpp"
#include "gpu/download.hpp"
#include "gpu/queue.hpp"
#include "myriad/error.hpp"

namespace myriad::gpu {
namespace {

// The inverse of texel_of in "gpu/table.wgsl".
WGPUExtent3D extent_for(std::uint64_t rows) {
  constexpr std::uint64_t width = 256;
  constexpr std::uint64_t height = 8192;
  constexpr std::uint64_t layer = width * height;
  const std::uint64_t some = std::max<std::uint64_t>(rows, 1);
  return {static_cast<std::uint32_t>(std::min(divide_rounding_up(some, 2), width)),
          static_cast<std::uint32_t>(std::min(2 * divide_rounding_up(some, 2 * width), height)),
          static_cast<std::uint32_t>(divide_rounding_up(some, layer))};
}

// Calls `move` for each block of a range, with a dispatch between the table and a buffer of the block's rows.
template <class Move>
void in_blocks(Context& context, const Table& table, const Shader& shader, std::uint64_t first,
               std::uint64_t count, const Move& move) {
  if (first + count > table.size())
    throw GpuError(fmt::format("a table of {} rows has no row {}", table.size(), first + count - 1));
  const std::uint64_t most =
      std::min(context.max_binding_bytes(), context.queue().block_bytes()) / sizeof(Row);
  const Buffer block(context, "table rows", std::min(count, most) * sizeof(Row));
  const Buffer range(context, "table range", sizeof(Row));
  const Dispatch copy =
      context.kernel(shader).over(0, {{"table", table}, {"block", block}, {"range", range}});
  for (std::uint64_t done = 0; done < count; done += most) {
    const std::uint64_t rows = std::min(count - done, most);
    context.queue().write_record(range, Row(first + done, rows, 0, 0));
    move(block, copy.resized(rows), done);
  }
}

}  // namespace

struct Table::Patch {
  static constexpr std::uint64_t most_rows = 16;

  Patch(Context& context, const Table& table)
      : block(context, "table rows", most_rows * sizeof(Row)),
        range(context, "table range", sizeof(Row)),
        copy(context.kernel(shaders()[0])
                 .over(most_rows, {{"table", table}, {"block", block}, {"range", range}})) {}

  Buffer block;
  Buffer range;
  Dispatch copy;
};

Binding::Binding(const Table& table) : buffer(nullptr), bytes(0), offset(0), view(table.view()) {}

std::vector<Shader> Table::shaders() {
  return {{"gpu/table_copy.wgsl", declare_constant("INTO_TABLE", true)},
          {"gpu/table_copy.wgsl", declare_constant("INTO_TABLE", false)}};
}

std::uint64_t Table::bytes_for(std::uint64_t rows) {
  const WGPUExtent3D extent = extent_for(rows);
  return std::uint64_t{extent.width} * extent.height * extent.depthOrArrayLayers * sizeof(Row);
}

Table::Table(Context& context, std::string_view label, std::uint64_t rows) : context_(&context), size_(rows) {
  if (rows > max_rows)
    throw InputError(fmt::format("there would be {} {}, and the limit is {}", rows, label, max_rows));
  charge_ = context.memory().charge(label, bytes_for(rows));
  WGPUTextureDescriptor texture{};
  texture.label = to_view(label);
  texture.usage = WGPUTextureUsage_TextureBinding | WGPUTextureUsage_StorageBinding;
  texture.dimension = WGPUTextureDimension_2D;
  texture.size = extent_for(rows);
  texture.format = WGPUTextureFormat_RGBA32Uint;
  texture.mipLevelCount = 1;
  texture.sampleCount = 1;
  WGPUTextureViewDescriptor view{};
  view.dimension = WGPUTextureViewDimension_2DArray;
  view.mipLevelCount = 1;
  view.arrayLayerCount = texture.size.depthOrArrayLayers;
  context.checked(fmt::format("allocating \"{}\"", label), [&] {
    texture_.reset(wgpuDeviceCreateTexture(context.device(), &texture));
    view_.reset(wgpuTextureCreateView(texture_.get(), &view));
  });
}

Table::Table(Context& context, std::string_view label, std::span<const Row> rows)
    : Table(context, label, rows.size()) {
  write(rows);
}

void Table::write(std::span<const Row> rows, std::uint64_t first) const {
  if (rows.empty()) return;
  if (rows.size() <= Patch::most_rows && first + rows.size() <= size_) {
    if (!patch_) patch_ = std::make_shared<Patch>(*context_, *this);
    context_->queue().write_record(patch_->range, Row(first, rows.size(), 0, 0));
    context_->queue().write(patch_->block, std::as_bytes(rows));
    context_->queue().run(patch_->copy);
    return;
  }
  in_blocks(*context_, *this, shaders()[0], first, rows.size(),
            [&](const Buffer& block, const Dispatch& copy, std::uint64_t done) {
              context_->queue().write(block, std::as_bytes(rows.subspan(done, copy.items)));
              context_->queue().run(copy);
            });
}

std::vector<Row> Table::read(std::uint64_t first, std::uint64_t count) const {
  std::vector<Row> rows;
  if (count == 0) return rows;
  rows.reserve(count);
  in_blocks(*context_, *this, shaders()[1], first, count,
            [&](const Buffer& block, const Dispatch& copy, std::uint64_t /*done*/) {
              context_->queue().run(copy);
              const auto part = context_->queue().read(block, 0, copy.items * sizeof(Row)).items<Row>();
              rows.insert(rows.end(), part.begin(), part.end());
            });
  return rows;
}

Later<std::vector<Row>> Table::read_later(const std::shared_ptr<Context>& context,
                                          std::uint64_t count) const {
  if (count == 0) return Later(std::vector<Row>{});
  // Each with its first row.
  const auto blocks = std::make_shared<std::vector<std::pair<std::uint64_t, Download>>>();
  in_blocks(*context_, *this, shaders()[1], 0, count,
            [&](const Buffer& block, const Dispatch& copy, std::uint64_t done) {
              context_->queue().run(copy);
              blocks->emplace_back(done,
                                   Download(context, std::array{Binding(block, copy.items * sizeof(Row))}));
            });
  const auto get = [blocks, count] {
    std::vector<Row> rows(count);
    for (const auto& [first, block] : *blocks) block.copy_to(reinterpret_cast<std::byte*>(&rows[first]));
    return rows;
  };
  return {[blocks] { return std::ranges::all_of(*blocks | std::views::values, &Download::ready); }, get};
}

}  // namespace myriad::gpu
