#pragma once

#include <bit>
#include <vector>

#include "space/grid/tiling.hpp"

namespace myriad::space {

/// A number for each of some tiles, by open addressing. A rank fills one with thousands in every step, which
/// takes too long with a node for each.
class TileMap {
 public:
  explicit TileMap(std::size_t most_tiles) : entries_(std::bit_ceil(2 * most_tiles + 1)) {}

  /// Returns false, and changes nothing, if the tile has one. The number is not 0.
  bool insert(const TileName& name, std::uint32_t number) {
    const std::uint64_t key = key_of(name);
    Entry& entry = entries_[place_of(key)];
    if (entry.number != 0) return false;
    entry = {key, number};
    return true;
  }

  /// 0 if it has none.
  std::uint32_t operator[](const TileName& name) const { return entries_[place_of(key_of(name))].number; }

 private:
  struct Entry {
    std::uint64_t key = 0;
    std::uint32_t number = 0;
  };

  // The coordinates have as many bits as in "space/grid/tiling.wgsl".
  static std::uint64_t key_of(const TileName& name) {
    std::uint64_t key = name.level;
    for (int axis = 0; axis < 3; ++axis)
      key = key << 19U | (static_cast<std::uint32_t>(name.tile[axis]) & 0x7FFFFU);
    return key;
  }

  // Fibonacci hashing, of a key whose high bits are folded onto the low ones.
  std::size_t place_of(std::uint64_t key) const {
    const std::size_t mask = entries_.size() - 1;
    std::size_t place = ((key ^ key >> 32U) * 0x9E3779B97F4A7C15U >> 40U) & mask;
    while (entries_[place].number != 0 && entries_[place].key != key) place = (place + 1) & mask;
    return place;
  }

  std::vector<Entry> entries_;
};

}  // namespace myriad::space
