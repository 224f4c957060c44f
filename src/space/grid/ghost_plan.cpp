#include "space/grid/ghost_plan.hpp"

#include "space/grid/tile_map.hpp"

namespace myriad::space {
namespace {

using geometry::CellBox;

/// By rank.
template <class Item>
using Lists = std::vector<std::vector<Item>>;

template <class Item>
std::size_t total_of(const Lists<Item>& lists) {
  std::size_t total = 0;
  for (const std::vector<Item>& list : lists) total += list.size();
  return total;
}

struct Summary {
  CellBox fine;  ///< Round a rank's tiles of level 0
  std::array<std::uint32_t, max_levels> tiles{};
};

// Each level that is spread costs two rounds of messages in a V-cycle. One that is gathered costs every rank
// all of its work, and the sums of all tiles of the level below.
std::uint32_t first_gathered_level(std::span<const Summary> summaries, std::uint32_t levels) {
  constexpr std::uint64_t most_children = 1024;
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
  std::vector<HeldTile> offer(std::span<const HeldTile> own, const CellBox& fine) const {
    std::array<CellBox, max_levels> reach;
    for (std::uint32_t level = 0; level < levels_; ++level) reach.at(level) = reach_of(fine, level);
    std::vector<HeldTile> tiles;
    std::ranges::copy_if(own, std::back_inserter(tiles), [&](const HeldTile& tile) {
      return has_image_in(reach.at(tile.name.level), tile.name);
    });
    return tiles;
  }

  /// Notes what is offered to each rank, and returns its names.
  Lists<TileName> note(const Lists<HeldTile>& offers) {
    slots_ = TileMap(total_of(offers));
    Lists<TileName> names;
    for (const std::vector<HeldTile>& offer : offers) {
      names.emplace_back().reserve(offer.size());
      for (const auto& [name, slot] : offer) {
        names.back().push_back(name);
        slots_.insert(name, slot);
        bounds_.at(name.level) = bounds_.at(name.level).joined({name.tile, name.tile + 1});
      }
    }
    return names;
  }

  /// Of a tile that has been offered; otherwise 0.
  std::uint32_t slot_of(const TileName& name) const {
    return bounds_.at(name.level).contains(name.tile) ? slots_[name] : 0;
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
  TileMap slots_{0};
  std::array<CellBox, max_levels + 1> bounds_{};  ///< Round those, which spares most searches
};

Summary summary_of(std::span<const HeldTile> own) {
  Summary summary;
  for (const auto& [name, slot] : own) {
    ++summary.tiles.at(name.level);
    if (name.level == 0) summary.fine = summary.fine.joined({name.tile, name.tile + 1});
  }
  return summary;
}

/// Of all the tiles, one list after another.
std::vector<Contact> contacts_with(const Lists<TileName>& offers, const Work& work, base::Crew& crew) {
  constexpr std::size_t share = 256;
  std::vector<Contact> contacts;
  contacts.reserve(total_of(offers));
  for (const std::vector<TileName>& names : offers)
    for (const TileName& name : names) contacts.push_back({name});
  crew.for_each(contacts.size() / share + 1, [&](std::size_t part) {
    for (std::size_t index = part * share; index < std::min(contacts.size(), (part + 1) * share); ++index)
      contacts[index] = work.contact_with(contacts[index].name);
  });
  return contacts;
}

}  // namespace

GhostPlan::GhostPlan(const ranks::Communicator& communicator, base::Crew& crew, const GridExtent& extent,
                     const Tiling& tiling, std::span<const HeldTile> own, const TileCounts& counts)
    : counts_(counts), sent_(communicator.size()), received_(communicator.size()) {
  const std::vector<Summary> summaries = communicator.all_gather(summary_of(own));
  Work work(extent, first_gathered_level(summaries, tiling.levels));
  Lists<HeldTile> offered(summaries.size());
  crew.for_each(summaries.size(), [&](std::size_t rank) {
    if (std::cmp_not_equal(rank, communicator.rank())) offered[rank] = work.offer(own, summaries[rank].fine);
  });
  const Lists<TileName> offers = communicator.all_to_all(work.note(offered));
  const std::vector<Contact> contacts = contacts_with(offers, work, crew);

  counts_.settled = counts_.fine;
  // The fields that only level 0 has are read no farther than the next tile.
  const auto add = [&](const TileName& name, bool is_fine, bool is_listed) {
    const std::uint32_t slot = is_fine ? ++counts_.fine.value : tiling.fine_slots + counts_.coarse.value++;
    if (slot >= (is_fine ? tiling.fine_slots : tiling.slots)) counts_.overflowed.value = 1;
    foreign_.push_back({name.tile, name.level, slot, is_listed ? 1U : 0U});
    return slot;
  };
  TileMap owned_below(contacts.size());  // By a rank that has come already
  auto next = contacts.begin();
  Lists<Contact> requests(summaries.size());
  for (int rank = 0; rank < communicator.size(); ++rank) {
    const auto request = [&](const Contact& contact, std::uint32_t slot) {
      requests[rank].push_back(contact);
      received_[rank].push_back({contact, slot});
    };
    for (const TileName& name : offers[rank]) {
      const Contact& contact = *next++;
      const bool is_owner = owned_below.insert(name, 1);
      if (const std::uint32_t slot = work.slot_of(name); slot != 0) {
        if (name.level > 0) continue;
        request({.name = name, .is_shared = true}, slot);
        if (is_owner && rank < communicator.rank()) foreign_.push_back({name.tile, name.level, slot});
      } else if (is_owner && work.is_gathered(name.level)) {
        add(name, false, true);
      } else if (is_owner && (contact.near != 0 || contact.beside != 0 || contact.is_child)) {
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
  std::vector<bool> is_listed;
  for (const std::vector<Link>& links : sent_) {
    for (const auto& [contact, slot] : links) {
      if (slot >= is_listed.size()) is_listed.resize(2 * std::size_t{slot} + 1);
      if (!is_listed[slot]) slots.push_back(slot);
      is_listed[slot] = true;
    }
  }
  return slots;
}

}  // namespace myriad::space
