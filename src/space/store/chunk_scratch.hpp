#pragma once

#include <array>

#include "gpu/queue.hpp"
#include "space/store/pager.hpp"
#include "space/store/store.hpp"

namespace myriad::space {

inline constexpr std::uint32_t zones = 27;

/// What became of a chunk on the scratch list.
struct PackTally {
  std::array<gpu::Atomic, zones> counts{};
  std::array<gpu::Atomic, zones> written{};
  gpu::Atomic taken;  ///< The unpacked particles that lay in the chunk

  void describe(gpu::RecordLayout& record) const {
    record.named("PackTally").field("counts", counts).field("written", written).field("taken", taken);
  }
};

/// The one list in which a paged world's particles are f32: a chunk is decoded into it, worked on and
/// encoded.
class ChunkScratch {
 public:
  /// The neighbours' borders fill the rings of a chunk's table.
  ChunkScratch(gpu::Context& context, const geometry::Grid& grid, const TableShape& table,
               const Encoding& encoding, Pager& pager);

  /// Drops what was bound to the old list.
  void resize(std::uint64_t slots);
  std::uint64_t slots() const { return slots_; }
  const ParticleList& list() const { return list_; }
  const gpu::Buffer& guard() const { return guard_; }
  /// The list, `chunk`, `guard`, and an empty `source_header`.
  gpu::Bindings bindings() const;

  /// Empties it for a chunk that owns `box`, and opens the guard. With `has_borders`, the cells that other
  /// chunks will need get pages of their own.
  ChunkRecord begin(const CellBox& box, bool has_borders);
  /// Adds the particles that lie in `owned` or in its halo. If they do not fit, the guard shuts.
  void unpack(std::span<const PageImage> pages, const CellBox& owned, const HaloDepth& halo = {});
  /// Encodes the first `slots` of the list into packed(), zone after zone.
  void pack(std::uint64_t slots, std::uint32_t salt);
  const gpu::Buffer& packed() const { return packed_; }
  const gpu::Buffer& tally() const { return tally_; }

  /// Staging included.
  static std::uint64_t bytes_per_slot(const Encoding& encoding);
  static std::vector<gpu::Shader> shaders(const Encoding& encoding);

 private:
  struct Unpacking;
  void add_to_batch(const gpu::Buffer& words, Unpacking& job);
  void run_batch();

  gpu::Context* context_;
  geometry::Grid grid_;
  TableShape table_;
  Encoding encoding_;
  Pager* pager_;
  std::uint64_t slots_ = 0;
  ParticleList list_;
  gpu::Buffer arrivals_;  ///< Pages from the host
  gpu::Buffer packed_;
  gpu::Buffer chunk_;
  gpu::Buffer guard_;
  gpu::Buffer no_outbox_;
  gpu::Buffer tally_;
  gpu::Buffer unpacking_;
  gpu::Buffer packing_;
  std::vector<const gpu::Kernel*> kernels_;
  std::map<WGPUBufferImpl*, gpu::Dispatch> unpack_;  ///< By the buffer that is read
  std::vector<gpu::Dispatch> batch_;                 ///< Of those, waiting for their jobs to be written
  std::vector<std::byte> jobs_;
  std::vector<gpu::Dispatch> pack_;
};

/// Where the particles of a zone of a chunk lie.
CellBox zone_cells(const geometry::Grid& grid, const ChunkRecord& chunk, std::uint32_t zone);

}  // namespace myriad::space
