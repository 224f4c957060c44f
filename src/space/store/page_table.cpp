#include "space/store/page_table.hpp"

#include <algorithm>

#include "base/assert.hpp"
#include "space/store/records.hpp"

namespace myriad::space {

CellBox PageTable::buckets_of(const CellBox& cells) const {
  return {cells.min >> bucket_bits_, ((cells.max - 1) >> bucket_bits_) + 1};
}

Page& PageTable::add(const Page& page) {
  const auto added = pages_.insert(pages_.end(), page);
  buckets_of(page.cells).for_each([&](glm::ivec3 at) { buckets_[at].push_back(added); });
  return *added;
}

void PageTable::remove(const Page& page) {
  auto removed = pages_.end();
  buckets_of(page.cells).for_each([&](glm::ivec3 at) {
    auto& bucket = buckets_.at(at);
    const auto entry = std::ranges::find(bucket, &page, [](auto held) { return &*held; });
    MYRIAD_ASSERT(entry != bucket.end());
    removed = std::exchange(*entry, bucket.back());
    bucket.pop_back();
    if (bucket.empty()) buckets_.erase(at);
  });
  MYRIAD_ASSERT(removed != pages_.end());
  pages_.erase(removed);
}

std::vector<PageImage> PageTable::overlapping(const CellBox& cells) const {
  const CellBox everywhere = grid_.cells().grown(grid_.stray());
  std::vector<PageImage> images;
  for (const glm::ivec3& shift : grid_.shifts_onto(everywhere, cells)) {
    const CellBox wanted = cells.shifted(-shift).clipped(everywhere);
    buckets_of(wanted).for_each([&](glm::ivec3 at) {
      const auto bucket = buckets_.find(at);
      if (bucket == buckets_.end()) return;
      for (const auto page : bucket->second) {
        // Of the buckets that hold a page, only the first speaks for it.
        const CellBox shared = page->cells.clipped(wanted);
        if (!shared.empty() && buckets_of(shared).min == at) images.push_back({&*page, shift});
      }
    });
  }
  return images;
}

}  // namespace myriad::space
