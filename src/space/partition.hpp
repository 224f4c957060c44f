#pragma once

#include <functional>
#include <span>
#include <vector>

#include "gpu/context.hpp"
#include "gpu/kernel.hpp"
#include "space/plan.hpp"

namespace myriad::space {

struct Chunk {
  CellBox box;  ///< The cells it owns
  ChunkRecord layout;
  gpu::Buffer record;
  ParticleList particles;

  /// Its particles, and its layout as `chunk`.
  gpu::Bindings bindings() const { return particles.bindings() + gpu::Bindings{{"chunk", record}}; }
};

/// A particle on the host.
struct StoredParticle {
  geometry::Units units;  ///< From the grid's origin, wrapped into a periodic domain
  std::uint32_t id;
  glm::vec4 payload;
};

/// The chunks of the world. Between steps each particle is held by exactly one of them, and is at most
/// stray_cells outside it.
class Partition {
 public:
  /// The chunks start empty, and always have room for `newborns`.
  Partition(gpu::Context& context, const geometry::Grid& grid, const ChunkLimits& limits, const Plan& plan,
            Census newborns);

  /// Fits new chunks to where the particles now are, and moves the particles into them.
  /// Every dispatch made for the old chunks must be gone, or their memory stays in use.
  void refit();

  const geometry::Grid& grid() const { return grid_; }
  const Plan& plan() const { return plan_; }
  const std::vector<Chunk>& chunks() const { return chunks_; }
  const gpu::Buffer& gate() const { return gate_; }

  /// Slots in use, by chunk; some may hold dead particles. Waits for the GPU.
  std::vector<std::uint32_t> counts() const;

  /// Streams the living particles to the host, a block at a time.
  void read(const std::function<void(std::span<const StoredParticle>)>& receive) const;

  /// Copies from `source`, a list of the chunk `from`, what lies in `region` after `shift` into `to`.
  gpu::Dispatch delivery(const Chunk& from, const gpu::Bindings& source, const Chunk& to,
                         const CellBox& region, glm::ivec3 shift, bool as_guests,
                         std::vector<gpu::Buffer>& routes) const;

  static std::vector<gpu::Shader> shaders();

 private:
  Chunk make_chunk(const CellBox& box, ParticleList particles) const;
  Census take_census() const;
  void move_into(const Plan& plan);

  gpu::Context* context_;
  geometry::Grid grid_;
  ChunkLimits limits_;
  Plan plan_;
  Census newborns_;
  gpu::Buffer gate_;
  const gpu::Kernel* deliver_;
  std::vector<Chunk> chunks_;
};

}  // namespace myriad::space
