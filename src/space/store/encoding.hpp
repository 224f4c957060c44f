#pragma once

#include <functional>
#include <span>

#include "space/store/records.hpp"

namespace myriad::space {

/// A particle on the host.
struct StoredParticle {
  geometry::Units units;  ///< From the grid's origin, wrapped into a periodic domain
  std::uint32_t id;
  glm::vec4 payload;
};

/// Encoded particles, none of which lies before `origin` or as far as Encoding::max_cells after it.
struct Block {
  glm::ivec3 origin;
  std::span<const std::uint32_t> words;
};
using BlockSink = std::function<void(const Block&)>;
/// Hands over a world's blocks, each time it is called.
using BlockSource = std::function<void(const BlockSink&)>;

/// How a particle is kept between steps: the host's side of "space/store/stored.wgsl".
struct Encoding {
  bool compact = false;
  bool has_ids = true;
  float speed_unit = 0;  ///< m/s, a power of two: the finest step of a compact velocity

  /// For speeds up to `top_speed` (m/s).
  static Encoding of(Precision precision, bool ids, double top_speed);

  std::uint32_t words() const { return compact ? 4 + static_cast<std::uint32_t>(has_ids) : 8; }
  std::uint64_t bytes() const { return words() * sizeof(std::uint32_t); }
  /// Positions wrap after this many cells.
  int max_cells() const { return compact ? 256 : 1024; }

  std::size_t count(const Block& block) const { return block.words.size() / words(); }
  /// Not wrapped into a periodic domain.
  glm::ivec3 cell(const Block& block, std::size_t index) const;
  /// The words of those that lie in some cells.
  std::vector<std::uint32_t> select(const Block& block, const CellBox& cells) const;
  StoredParticle decode(const geometry::Grid& grid, const Block& block, std::size_t index) const;

  /// What "space/store/stored.wgsl" needs.
  std::string declarations() const;

 private:
  glm::uvec3 units_from_origin(const Block& block, std::size_t index) const;
};

}  // namespace myriad::space
