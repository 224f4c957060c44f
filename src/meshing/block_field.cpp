#include "meshing/block_field.hpp"

#include <numeric>

#include "gpu/queue.hpp"

namespace myriad::meshing {
namespace {

using Solids = Sources::Solids;

constexpr std::uint64_t word = sizeof(std::uint32_t);
constexpr std::uint64_t tiles_per_node = 2;  // The most that there is room for
constexpr std::uint64_t bytes_per_node = word * (1 + 4 + 4 + 2 + 4 + tiles_per_node);
constexpr std::uint64_t bytes_per_slot = word * (voxels_per_tile + 2 * rows_per_tile + 6);

CellBox with_ring(const CellBox& owned) {
  return owned.grown(glm::ivec3(1));
}

std::uint64_t count_of(const CellBox& box) {
  return static_cast<std::uint64_t>(box.volume());
}

// A radix sort, by the bits in which the keys differ.
void sort_by_key(std::vector<BlockField::Slot>& slots) {
  constexpr unsigned digit_bits = 11;
  std::uint64_t differing = 0;
  for (const BlockField::Slot& slot : slots) differing |= slot.key ^ slots.front().key;
  std::vector<BlockField::Slot> sorted(slots.size());
  for (unsigned shift = 0; shift < 64 && differing >> shift != 0; shift += digit_bits) {
    const auto digit_of = [&](const BlockField::Slot& slot) {
      return (slot.key >> shift) % (1U << digit_bits);
    };
    std::array<std::uint32_t, (1U << digit_bits) + 1> places{};
    for (const BlockField::Slot& slot : slots) ++places[digit_of(slot) + 1];
    std::partial_sum(places.begin(), places.end(), places.begin());
    for (const BlockField::Slot& slot : slots) sorted[places[digit_of(slot)]++] = slot;
    slots.swap(sorted);
  }
}

}  // namespace

Capacity::Capacity(std::uint64_t bytes, std::uint64_t binding_bytes)
    : nodes(std::min(bytes * 2 / 5 / bytes_per_node, binding_bytes / (4 * word))),
      slots(std::min(bytes * 2 / 5 / bytes_per_slot, binding_bytes / (voxels_per_tile * word))),
      transfer_bytes(std::min(bytes / 16, binding_bytes)) {}

bool Capacity::holds(const Lattice& lattice, const CellBox& owned) const {
  return lattice.nodes_for(owned).volume() <= static_cast<double>(nodes) &&
         with_ring(owned).volume() <= static_cast<double>(tiles_per_node * nodes);
}

bool BlockField::fill(const Sources& sources, const Capacity& capacity, const CellBox& owned) {
  gpu::Context& context = sources.context();
  const Lattice& lattice = sources.lattice();
  const CellBox tiles = with_ring(owned);
  const CellBox nodes = lattice.nodes_for(owned);
  block_.reserve(context, "block of the surface", sizeof(BlockRecord));
  context.queue().write_record(block_, BlockRecord{tiles.min, tiles.size(), nodes.min, nodes.size()});
  fill_nodes(sources, nodes);
  if (!choose_tiles(sources, capacity, tiles)) return false;
  if (slots_.empty()) return true;

  const std::uint64_t voxels = slots_.size() * voxels_per_tile;
  voxels_.reserve(context, "voxels of the surface", voxels * word);
  context.queue().clear(voxels_);
  const gpu::Bindings all = bindings() + gpu::Bindings{{"nodes", nodes_}};
  sources.run("assign", Solids::ignored, slots_.size(), all);
  sources.scatter("to_voxels", Solids::met, lattice.points_for(nodes), lattice.voxels_per_particle(), all);
  sources.sum_over_ranks(voxels_, voxels * word);
  sources.run("field", Solids::ignored, voxels, all);
  return true;
}

void BlockField::fill_nodes(const Sources& sources, const CellBox& nodes) {
  gpu::Context& context = sources.context();
  const std::uint64_t count = count_of(nodes);
  const std::array<std::pair<gpu::Buffer*, std::uint64_t>, 3> sums{
      {{&masses_, word}, {&momenta_, 4 * word}, {&offsets_, 4 * word}}};
  for (const auto& [buffer, bytes] : sums) {
    buffer->reserve(context, "nodes of the surface", count * bytes);
    context.queue().clear(*buffer);
  }
  covers_.reserve(context, "nodes of the surface", sources.has_solids() ? count * 2 * word : 0);
  nodes_.reserve(context, "nodes of the surface", count * 4 * word);
  const gpu::Bindings all{{"block", block_},     {"masses", masses_}, {"momenta", momenta_},
                          {"offsets", offsets_}, {"covers", covers_}, {"nodes", nodes_}};
  sources.scatter("to_nodes", Solids::met, sources.lattice().points_for(nodes), 71, all);
  for (const auto& [buffer, bytes] : sums) sources.sum_over_ranks(*buffer, count * bytes);
  if (sources.has_solids()) sources.run("cover", Solids::met, count, all);
  sources.run("normalise", Solids::met, count, gpu::overridden(all, {{"nodes", offsets_}}));

  const auto level = [&](const glm::ivec3& axis, const gpu::Buffer& from, const gpu::Buffer& to) {
    const std::array record{glm::ivec4(axis, 0)};
    const auto constants = context.constants(std::as_bytes(std::span(record)));
    sources.run("level", Solids::ignored, count,
                {{"block", block_}, {"axis", *constants}, {"rough", from}, {"nodes", to}});
  };
  level({1, 0, 0}, offsets_, nodes_);
  level(glm::ivec3(0, 1, 1) - sources.lattice().up(), nodes_, offsets_);
  sources.run("sharpen", Solids::ignored, count, all + gpu::Bindings{{"blurred", offsets_}});
}

bool BlockField::choose_tiles(const Sources& sources, const Capacity& capacity, const CellBox& tiles) {
  gpu::Context& context = sources.context();
  const std::uint64_t list_bytes = (1 + std::min(capacity.slots, count_of(tiles))) * word;
  slots_by_tile_.reserve(context, "tiles of the surface", count_of(tiles) * word);
  tiles_.reserve(context, "tiles of the surface", list_bytes);
  context.queue().clear(tiles_);
  sources.run("classify", Solids::ignored, count_of(tiles) * lanes_per_tile,
              {{"block", block_},
               {"nodes", nodes_},
               {"momenta", momenta_},
               {"slots", slots_by_tile_},
               {"listed", tiles_}});
  std::vector<std::uint32_t> listed = context.queue().read(tiles_, 0, list_bytes).items<std::uint32_t>();
  if (listed.front() > capacity.slots) return false;

  slots_.clear();
  const glm::uvec3 size(tiles.size());
  for (const std::uint32_t index : std::span(listed).subspan(1, listed.front())) {
    const glm::ivec3 tile =
        tiles.min + glm::ivec3(index % size.x, index / size.x % size.y, index / size.x / size.y);
    slots_.push_back({morton_key(tile), index, tile});
  }
  sort_by_key(slots_);
  listed.clear();
  for (const Slot& slot : slots_) listed.push_back(slot.index);
  if (!listed.empty()) context.queue().write(tiles_, std::as_bytes(std::span(listed)));
  return true;
}

gpu::Bindings BlockField::bindings() const {
  return {{"block", block_},
          {"momenta", momenta_},
          {"slots", slots_by_tile_},
          {"tiles", {tiles_, slots_.size() * word}},
          {"voxels", voxels_}};
}

}  // namespace myriad::meshing
