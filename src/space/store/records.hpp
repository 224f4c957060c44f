#pragma once

#include <glm/vec4.hpp>
#include <optional>
#include <string>

#include "geometry/grid.hpp"
#include "gpu/buffer.hpp"
#include "gpu/program.hpp"

namespace myriad::space {

using geometry::CellBox;

/// The cell table cuts each cell into 2^slice_bits along x, so a search can trim a row to the kernel's chord.
inline constexpr std::uint32_t slice_bits = 2;

/// A particle is two records of 16 bytes: its position with its id in w, and a payload for its solver. A
/// solver may ask for a third, a state, which the store only carries along.
inline constexpr std::uint64_t record_bytes = 16;
/// The id of a particle that was removed. The next sort drops it.
inline constexpr std::uint32_t dead_id = 0xFFFFFFFF;

/// Lets the GPU stop the steps that are already queued: their kernels do nothing while it is shut.
struct StepGuard {
  gpu::Atomic open;
  gpu::Atomic overflowed;  ///< A halo did not fit. No chunk has been changed by the step.

  void describe(gpu::RecordLayout& record) const {
    record.named("StepGuard").field("open", open).field("overflowed", overflowed);
  }
};

struct ListHeader {
  gpu::Atomic count;   ///< The list's own particles
  gpu::Atomic ghosts;  ///< Copies from other chunks, stored after them

  void describe(gpu::RecordLayout& record) const {
    record.named("ListHeader").field("count", count).field("ghosts", ghosts);
  }
};

/// All corners but `origin` count cells from `origin`.
struct ChunkRecord {
  gpu::Vec3i origin;  ///< The first cell of the table, which spans the chunk and its halo
  gpu::Vec3i cells;
  gpu::Vec3i owned_low;
  gpu::Vec3i owned_high;
  gpu::Vec3i core_low;  ///< No other chunk needs what lies in the core
  gpu::Vec3i core_high;
  std::uint32_t table_entries = 0;

  void describe(gpu::RecordLayout& record) const {
    record.named("Chunk").field("origin", origin).field("cells", cells);
    record.field("owned_low", owned_low).field("owned_high", owned_high);
    record.field("core_low", core_low).field("core_high", core_high).field("table_entries", table_entries);
  }
};

/// Copies the particles that, once shifted by whole periods, lie in a box of cells.
struct Route {
  gpu::Vec3i source_origin;
  gpu::Vec3i shift;
  gpu::Vec3i low;
  gpu::Vec3i high;
  std::uint32_t as_ghosts = 0;

  void describe(gpu::RecordLayout& record) const {
    record.named("Route").field("source_origin", source_origin).field("shift", shift);
    record.field("low", low).field("high", high).field("as_ghosts", as_ghosts);
  }
};

/// Cubes of cells in which particles are counted.
struct BrickTable {
  gpu::Vec3i first;
  gpu::Vec3i bricks;
  std::uint32_t brick_bits = 0;

  void describe(gpu::RecordLayout& record) const {
    record.named("BrickTable").field("first", first).field("bricks", bricks).field("brick_bits", brick_bits);
  }
};

/// Particles in no order, bound as `positions`, `payloads`, `header` and perhaps `states`.
struct ParticleList {
  ParticleList() = default;
  ParticleList(gpu::Context& context, std::uint64_t capacity, bool has_states);

  std::uint64_t capacity() const { return positions.bytes() / record_bytes; }
  gpu::Bindings bindings(const std::string& prefix = "") const;

  gpu::Buffer positions;
  gpu::Buffer payloads;
  gpu::Buffer header;
  std::optional<gpu::Buffer> states;
};

/// The planes in which the tiles of a solver's grid meet, in cells. Their parents meet in every other one.
struct Seams {
  int pitch = 1;
  glm::ivec3 origin{0};
};

/// What a solver needs of a chunk's cell table.
struct TableShape {
  int halo = 1;                  ///< Cells of ghosts around a chunk
  int rings = halo;              ///< Of cells around a chunk, in its table; they also hold what has strayed
  std::uint32_t entry_bits = 0;  ///< A cell has 2^entry_bits entries
  int margin = 8;                ///< Cells of empty space that a large chunk covers around its particles
  float reach = static_cast<float>(halo);  ///< Cells; the part of the halo in which the solver reads ghosts
  Seams seams{};
};

/// The entries of the cell table of a chunk that owns `box`.
double table_entries(const geometry::Grid& grid, const CellBox& box, const TableShape& shape);
ChunkRecord describe_chunk(const geometry::Grid& grid, const CellBox& box, const TableShape& shape);

/// The box, and what lies just past the sides of the domain that it touches, where rounding may carry a
/// particle.
CellBox owned_cells(const geometry::Grid& grid, const CellBox& box);

/// What the WGSL of this folder needs.
std::string declare_space();
/// For a shader that moves particles from one list to another.
std::string declare_states(bool has_states);

}  // namespace myriad::space
