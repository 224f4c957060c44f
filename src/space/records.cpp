#include "space/records.hpp"

namespace myriad::space {

ParticleList::ParticleList(gpu::Context& context, std::uint64_t capacity)
    : positions(context, "particle positions", capacity * record_bytes),
      payloads(context, "particle payloads", capacity * record_bytes),
      header(context, "particle count", sizeof(ListHeader)) {}

gpu::Bindings ParticleList::bindings(const std::string& prefix) const {
  return {{prefix + "positions", positions}, {prefix + "payloads", payloads}, {prefix + "header", header}};
}

double table_entries(const geometry::Grid& grid, const CellBox& box) {
  return box.grown(halo_cells * grid.axes()).volume() * (1U << slice_bits);
}

std::string declare_space() {
  return geometry::declare_grid() + gpu::declare_constant("SLICE_BITS", slice_bits) +
         gpu::declare_constant("DEAD_ID", dead_id) +
         gpu::declare_records<Gate, ListHeader, ChunkRecord, Route, BrickTable>();
}

}  // namespace myriad::space
