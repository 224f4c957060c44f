#include "space/grid/ghost_plan.hpp"

#include <unordered_map>
#include <unordered_set>

namespace myriad::space {
namespace {

using geometry::CellBox;

struct Summary {
  CellBox fine;  ///< Round a rank's tiles of level 0
  std::array<std::uint32_t, max_levels> tiles{};
};

// The coordinates have as many bits as in "space/grid/tiling.wgsl".
std::uint64_t key_of(const TileName& name) {
  std::uint64_t key = name.level;
  for (int axis = 0; axis < 3; ++axis)
    key = key << 19U | (static_cast<std::uint32_t>(name.tile[axis]) & 0x7FFFFU);
  return key;
}

// Each level that is spread costs two rounds of messages in a V-cycle. One that is gathered costs every rank
// all of its work, and the sums of all tiles of the level below.
std::uint32_t first_gathered_level(std::span<const Summary> summaries, std::uint32_t levels) {
  constexpr std::uint64_t most_children = 512;
  constexpr std::uint64_t least_ratio = 16;
  std::array<std::uint64_t, max_levels> tiles{};
  for (const Summary& summary : summaries)
    for (std::uint32_t level = 0; level < levels; ++level) tiles.at(level) += summary.tiles.at(level);
  std::uint32_t level = 1;
  while (level < levels && tiles.at(level - 1) > std::min(most_children, tiles[0] / least_ratio)) ++level;
  return level;
}

/// What this rank works on, as far as another may care.
class Work {
 public:
  Work(const GridExtent& extent, std::uint32_t first_gathered)
      : extent_(extent), levels_(extent.levels()), first_gathered_(first_gathered) {
    for (std::uint32_t level = 0; level < levels_; ++level)
      periods_.at(level) = (extent.period_on(level) + GridExtent::tile_side - 1) / GridExtent::tile_side;
  }

  bool is_gathered(std::uint32_t level) const { return level >= first_gathered_ && level < levels_; }

  /// Those of its `own` tiles that the rank with the `fine` tiles may need.
  std::vector<TileName> offer(std::span<const HeldTile> own, const CellBox& fine) {
    std::array<CellBox, max_levels> reach;
    for (std::uint32_t level = 0; level < levels_; ++level) reach.at(level) = reach_of(fine, level);
    std::vector<TileName> names;
    for (const auto& [name, slot] : own) {
      if (!has_image_in(reach.at(name.level), name)) continue;
      names.push_back(name);
      slots_.emplace(key_of(name), slot);
    }
    return names;
  }

  /// Of a tile that has been offered; otherwise 0.
  std::uint32_t slot_of(const TileName& name) const {
    const auto found = slots_.find(key_of(name));
    return found == slots_.end() ? 0 : found->second;
  }

  Contact contact_with(const TileName& name) const {
    Contact contact{.name = name, .is_child = works_on_parent(name)};
    const glm::ivec3 period = periods_.at(name.level);
    sides_of_a_tile.for_each([&](glm::ivec3 side) {
      const glm::ivec3 steps = glm::abs(side);
      const bool is_face = steps.x + steps.y + steps.z == 1;
      if ((!is_face && name.level > 0) || steps.y > extent_.dimensions - 2) return;
      TileName next{name.tile + side, name.level};
      next.tile += period * (glm::ivec3(glm::lessThan(next.tile, glm::ivec3(0))) -
                             glm::ivec3(glm::greaterThanEqual(next.tile, period)));
      if (slot_of(next) != 0) contact.near |= bit_of(side);
      if (is_face && works_on_parent(next)) contact.beside |= bit_of(side);
    });
    return contact;
  }

 private:
  bool works_on_parent(const TileName& name) const {
    return is_gathered(name.level + 1) || slot_of({name.tile >> 1, name.level + 1}) != 0;
  }

  // The children of the tiles over `fine`, and the tiles next to those.
  CellBox reach_of(const CellBox& fine, std::uint32_t level) const {
    constexpr int far = 1 << 30;
    if (is_gathered(level) || is_gathered(level + 1)) return {glm::ivec3(-far), glm::ivec3(far)};
    if (fine.empty()) return {};
    const int shift = static_cast<int>(level) + 1;
    return {2 * (fine.min >> shift) - 1, 2 * ((fine.max - 1) >> shift) + 3};
  }

  bool has_image_in(const CellBox& box, const TileName& name) const {
    for (int axis = 0; axis < 3; ++axis) {
      const auto is_within = [&](int tile) { return tile >= box.min[axis] && tile < box.max[axis]; };
      const int tile = name.tile[axis];
      const int period = periods_.at(name.level)[axis];
      if (!is_within(tile) && !is_within(tile - period) && !is_within(tile + period)) return false;
    }
    return true;
  }

  GridExtent extent_;
  std::uint32_t levels_;
  std::uint32_t first_gathered_;
  std::array<glm::ivec3, max_levels> periods_{};  ///< In tiles
  std::unordered_map<std::uint64_t, std::uint32_t> slots_;
};

Summary summary_of(std::span<const HeldTile> own) {
  Summary summary;
  for (const auto& [name, slot] : own) {
    ++summary.tiles.at(name.level);
    if (name.level == 0) summary.fine = summary.fine.joined({name.tile, name.tile + 1});
  }
  return summary;
}

}  // namespace

GhostPlan::GhostPlan(const ranks::Communicator& communicator, const GridExtent& extent, const Tiling& tiling,
                     std::span<const HeldTile> own, const TileCounts& counts)
    : counts_(counts), sent_(communicator.size()), received_(communicator.size()) {
  const std::vector<Summary> summaries = communicator.all_gather(summary_of(own));
  Work work(extent, first_gathered_level(summaries, tiling.levels));
  std::vector<std::vector<TileName>> offers(summaries.size());
  for (int rank = 0; rank < communicator.size(); ++rank)
    if (rank != communicator.rank()) offers[rank] = work.offer(own, summaries[rank].fine);
  offers = communicator.all_to_all(offers);

  counts_.settled = counts_.fine;
  // The fields that only level 0 has are read no farther than the next tile.
  const auto add = [&](const TileName& name, bool is_fine, bool is_listed) {
    const std::uint32_t slot = is_fine ? ++counts_.fine.value : tiling.fine_slots + counts_.coarse.value++;
    if (slot >= (is_fine ? tiling.fine_slots : tiling.slots)) counts_.overflowed.value = 1;
    foreign_.push_back({name.tile, name.level, slot, is_listed ? 1U : 0U});
    return slot;
  };
  std::unordered_set<std::uint64_t> owned_below;  // By a rank that has come already
  std::vector<std::vector<Contact>> requests(summaries.size());
  for (int rank = 0; rank < communicator.size(); ++rank) {
    const auto request = [&](const Contact& contact, std::uint32_t slot) {
      requests[rank].push_back(contact);
      received_[rank].push_back({contact, slot});
    };
    for (const TileName& name : offers[rank]) {
      const bool is_owner = owned_below.insert(key_of(name)).second;
      if (const std::uint32_t slot = work.slot_of(name); slot != 0) {
        if (name.level > 0) continue;
        request({.name = name, .is_shared = true}, slot);
        if (is_owner && rank < communicator.rank()) foreign_.push_back({name.tile, name.level, slot});
      } else if (is_owner && work.is_gathered(name.level)) {
        add(name, false, true);
      } else if (is_owner) {
        const Contact contact = work.contact_with(name);
        if (contact.near != 0 || contact.beside != 0 || contact.is_child)
          request(contact, add(name, name.level == 0 && contact.near != 0, false));
      }
    }
  }
  counts_.ghosts.value = counts_.fine.value - counts_.settled.value;

  requests = communicator.all_to_all(requests);
  for (int rank = 0; rank < communicator.size(); ++rank)
    for (const Contact& contact : requests[rank])
      sent_[rank].push_back({contact, work.slot_of(contact.name)});
}

std::vector<std::uint32_t> GhostPlan::border() const {
  std::vector<std::uint32_t> slots;
  for (const std::vector<Link>& links : sent_)
    for (const Link& link : links) slots.push_back(link.slot);
  std::ranges::sort(slots);
  slots.erase(std::ranges::unique(slots).begin(), slots.end());
  return slots;
}

}  // namespace myriad::space
