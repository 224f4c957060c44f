// Slabs lie end to end in one range of addresses, with one unused between them so that gaps never join
// across.
#include "space/store/pool.hpp"

#include <algorithm>

#include "base/assert.hpp"

namespace myriad::space {

void Pool::add_gap(std::uint64_t start, std::uint64_t count) {
  if (count == 0) return;
  gaps_by_start_.emplace(start, count);
  gaps_by_size_.emplace(count, start);
}

void Pool::remove_gap(std::uint64_t start, std::uint64_t count) {
  MYRIAD_ASSERT(gaps_by_size_.contains({count, start}));
  gaps_by_start_.erase(start);
  gaps_by_size_.erase({count, start});
}

void Pool::add_slab() {
  add_gap(slabs_++ * (slab_size_ + 1), slab_size_);
}

std::optional<Pool::Range> Pool::take(std::uint64_t count) {
  if (gaps_by_size_.empty()) return std::nullopt;
  auto best = gaps_by_size_.lower_bound({count, 0});
  if (best == gaps_by_size_.end()) --best;
  const auto [size, start] = *best;
  if (size < std::min(count, slab_size_ / 256)) return std::nullopt;
  const std::uint64_t taken = std::min(size, count);
  remove_gap(start, size);
  add_gap(start + taken, size - taken);
  used_ += taken;
  return Range{start / (slab_size_ + 1), start % (slab_size_ + 1), taken};
}

void Pool::give_back(const Range& range) {
  MYRIAD_ASSERT(range.slab < slabs_ && range.first + range.count <= slab_size_);
  MYRIAD_ASSERT(range.count <= used_);
  std::uint64_t start = range.slab * (slab_size_ + 1) + range.first;
  std::uint64_t end = start + range.count;
  if (const auto after = gaps_by_start_.find(end); after != gaps_by_start_.end()) {
    end += after->second;
    remove_gap(after->first, after->second);
  }
  if (auto before = gaps_by_start_.lower_bound(start); before != gaps_by_start_.begin()) {
    --before;
    MYRIAD_ASSERT(before->first + before->second <= start);
    if (before->first + before->second == start) {
      start = before->first;
      remove_gap(before->first, before->second);
    }
  }
  add_gap(start, end - start);
  used_ -= range.count;
}

}  // namespace myriad::space
