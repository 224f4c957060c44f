#pragma once

#include "gpu/context.hpp"
#include "space/store/encoding.hpp"
#include "space/store/plan.hpp"

namespace myriad::space {

/// Some of the world's particles, as shaders take them: `positions`, `payloads`, `header` and `chunk`.
struct Piece {
  CellBox cells;  ///< All lie in these
  gpu::Bindings bindings;
  std::uint64_t slots;  ///< At least as many as the header counts
};

/// Where a chunk's particles are kept. It is paged if any of them are on the host.
struct Residency {
  enum class Kind : std::uint8_t { resident, paged, asleep };

  CellBox cells;
  Kind kind;
};

/// Where particles are between steps, as those who only look at them see it. It has this rank's.
class Store {
 public:
  using Filter = std::function<bool(const CellBox&)>;

  virtual ~Store() = default;

  /// Offers each particle once, in pieces whose cells are `wanted`. Work on a piece must be queued in the
  /// call.
  virtual void visit(const Filter& wanted, const std::function<void(const Piece&)>& work) = 0;
  /// Streams the living particles to the host.
  virtual void read(const BlockSink& receive) = 0;
  /// On all ranks.
  virtual std::vector<Residency> residencies() = 0;

  static bool everywhere(const CellBox& /*cells*/) { return true; }
};

}  // namespace myriad::space
