#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>

namespace myriad::space {

/// Hands out ranges of equal slabs, which its owner allocates. Lengths count records.
class Pool {
 public:
  struct Range {
    std::uint64_t slab = 0;
    std::uint64_t first = 0;
    std::uint64_t count = 0;
  };

  explicit Pool(std::uint64_t slab_size) : slab_size_(slab_size) {}

  std::uint64_t slab_size() const { return slab_size_; }
  std::uint64_t slabs() const { return slabs_; }
  std::uint64_t used() const { return used_; }

  void add_slab();
  /// The smallest gap that holds `count`; failing that the largest, unless it is too small to be worth a
  /// page.
  std::optional<Range> take(std::uint64_t count);
  void give_back(const Range& range);

 private:
  void add_gap(std::uint64_t start, std::uint64_t count);
  void remove_gap(std::uint64_t start, std::uint64_t count);

  std::uint64_t slab_size_;
  std::uint64_t slabs_ = 0;
  std::uint64_t used_ = 0;
  std::map<std::uint64_t, std::uint64_t> gaps_by_start_;
  std::set<std::pair<std::uint64_t, std::uint64_t>> gaps_by_size_;
};

}  // namespace myriad::space
