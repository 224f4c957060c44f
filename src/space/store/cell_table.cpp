#include "space/store/cell_table.hpp"

#include <bit>

namespace myriad::space {

void CellTable::reserve(std::uint64_t entries) {
  scans_.clear();
  for (gpu::Buffer* buffer : {&counts_, &starts_})
    buffer->reserve(*context_, "cell table", (entries + 1) * sizeof(std::uint32_t));
}

void CellTable::scan(std::uint64_t entries) {
  // Chunks of about one size share a scan. The counts beyond a chunk's table are zero.
  const std::uint64_t grain = std::max(std::bit_floor(entries) / 8, compute::scan_tile_items);
  const std::uint64_t length =
      std::min((entries / grain + 1) * grain, starts_.bytes() / sizeof(std::uint32_t));
  const std::uint64_t bytes = length * sizeof(std::uint32_t);
  const auto [plan, is_new] = scans_.try_emplace(length, *context_);
  if (is_new)
    compute::plan_scan(plan->second, {{0, length, {counts_, bytes}}}, {{0, length, {starts_, bytes}}});
  plan->second.run();
}

}  // namespace myriad::space
