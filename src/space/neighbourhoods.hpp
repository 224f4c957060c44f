#pragma once

#include <optional>
#include <vector>

#include "compute/scan.hpp"
#include "geometry/obstacles.hpp"
#include "space/partition.hpp"

namespace myriad::space {

/// Brings each particle together with its neighbours, whichever chunk holds them. A step calls exchange()
/// once, and then for each chunk sort(), vacate() and its solver, which appends the particles that lie in
/// the chunk's own cells. Migration is thus no separate act: a particle that crossed a face comes in as a
/// guest, and stays. All chunks share one set of sorted buffers.
class Neighbourhoods {
 public:
  Neighbourhoods(gpu::Context& context, const Partition& partition);

  /// prepare() comes before any work. A refit of the partition goes between forget() and prepare().
  void forget();
  void prepare();

  /// Gives every chunk its halo. If one does not fit, the gate shuts.
  void exchange() const;
  void sort(std::size_t chunk) const;
  void vacate(std::size_t chunk) const;

  /// The chunk, the gate, `sorted_positions`, `sorted_payloads` and what "space/neighbours.wgsl" binds.
  gpu::Bindings bindings(std::size_t chunk) const;

  /// Pairs within reach, counted from both ends. Empty if a halo did not fit: refit, and ask again.
  std::optional<std::uint64_t> count_neighbours(const geometry::Variant& variant,
                                                const gpu::Buffer& grid) const;

  static std::uint64_t bytes_needed(const Plan& plan, const geometry::Grid& grid);
  static std::vector<gpu::Shader> shaders(const geometry::Variant& variant);

 private:
  struct ChunkWork {
    gpu::Buffer outbox_header{};
    compute::Plan sort;
    gpu::Dispatch vacate{};
  };
  void reserve(std::uint64_t particles, std::uint64_t entries);
  void prepare_exchange(std::size_t chunk, const gpu::Bindings& outbox);

  gpu::Context* context_;
  const Partition* partition_;
  gpu::Buffer sorted_positions_;
  gpu::Buffer sorted_payloads_;
  gpu::Buffer coarse_codes_;
  gpu::Buffer members_;
  gpu::Buffer entry_counts_;
  gpu::Buffer entry_starts_;
  std::vector<gpu::Buffer> routes_;
  std::vector<gpu::Dispatch> exchange_;
  std::vector<ChunkWork> work_;
};

}  // namespace myriad::space
