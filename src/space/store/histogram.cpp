#include "space/store/histogram.hpp"

#include <deque>

#include "gpu/queue.hpp"

namespace myriad::space {
namespace {

CellBox bricks_of(const CellBox& cells, std::uint32_t brick_bits) {
  const auto bits = static_cast<int>(brick_bits);
  return {cells.min >> bits, ((cells.max - 1) >> bits) + 1};
}

CellBox cells_of(glm::ivec3 brick, std::uint32_t brick_bits) {
  return {brick * (1 << brick_bits), (brick + 1) * (1 << brick_bits)};
}

}  // namespace

gpu::Shader histogram_shader() {
  return {"space/store/histogram.wgsl", declare_space()};
}

Histogram take_own_histogram(gpu::Context& context, Store& store, std::uint32_t brick_bits) {
  constexpr std::size_t most_on_their_way = 64;
  gpu::Queue& queue = context.queue();
  Histogram histogram;
  std::deque<std::pair<CellBox, gpu::Readback>> on_their_way;
  const auto receive_oldest = [&] {
    const CellBox cells = on_their_way.front().first;
    const auto counts = on_their_way.front().second.items<std::uint32_t>();
    auto count = counts.begin();
    bricks_of(cells, brick_bits).for_each([&](glm::ivec3 at) {
      if (*count != 0) histogram.push_back({cells_of(at, brick_bits).clipped(cells), *count});
      ++count;
    });
    on_their_way.pop_front();
  };

  gpu::Buffer bins;
  const gpu::Buffer table(context, "histogram", sizeof(BrickTable));
  const gpu::Kernel& kernel = context.kernel(histogram_shader());
  store.visit(Store::everywhere, [&](const Piece& piece) {
    // A layer of bricks at a time, if a binding or a staging buffer does not hold them all.
    const CellBox all = bricks_of(piece.cells, brick_bits);
    const auto most_bricks =
        static_cast<int>(std::min(context.max_binding_bytes(), queue.block_bytes()) / sizeof(std::uint32_t));
    const int rows = std::clamp(most_bricks / all.size().x, 1, all.size().y);
    const glm::ivec3 size(all.size().x, rows,
                          rows < all.size().y ? 1 : std::max(most_bricks / all.size().x / rows, 1));
    CellBox{glm::ivec3(0), (all.size() + size - 1) / size}.for_each([&](glm::ivec3 part) {
      const CellBox bricks = CellBox{all.min + part * size, all.min + (part + 1) * size}.clipped(all);
      const auto bytes = static_cast<std::uint64_t>(bricks.volume()) * sizeof(std::uint32_t);
      bins.reserve(context, "histogram", bytes);
      queue.clear(bins);
      queue.write_record(table, BrickTable{bricks.min, bricks.size(), brick_bits});
      queue.run(kernel.over(piece.slots, piece.bindings + gpu::Bindings{{"table", table}, {"bins", bins}}));
      const CellBox cells{cells_of(bricks.min, brick_bits).min, cells_of(bricks.max, brick_bits).min};
      on_their_way.emplace_back(cells.clipped(piece.cells), queue.read(bins, 0, bytes));
      if (on_their_way.size() > most_on_their_way) receive_oldest();
    });
  });
  while (!on_their_way.empty()) receive_oldest();
  return histogram;
}

Histogram take_histogram(gpu::Context& context, Store& store, std::uint32_t brick_bits) {
  return context.communicator().all_gather_lists(take_own_histogram(context, store, brick_bits));
}

void HistogramBuilder::count(const glm::ivec3& cell) {
  const glm::ivec3 at = cell >> static_cast<int>(brick_bits_);
  const std::array key{at.z, at.y, at.x};
  if (last_ == nullptr || last_->first != key) last_ = &*bricks_.try_emplace(key).first;
  last_->second = {last_->second.cells.joined({cell, cell + 1}), last_->second.count + 1};
}

Histogram HistogramBuilder::histogram() const {
  Histogram histogram;
  histogram.reserve(bricks_.size());
  for (const auto& [key, bin] : bricks_) histogram.push_back(bin);
  return histogram;
}

Histogram take_histogram(const Encoding& encoding, const BlockSource& blocks, std::uint32_t brick_bits) {
  HistogramBuilder taker(brick_bits);
  blocks([&](const Block& block) {
    for (std::size_t index = 0; index < encoding.count(block); ++index)
      taker.count(encoding.cell(block, index));
  });
  return taker.histogram();
}

}  // namespace myriad::space
