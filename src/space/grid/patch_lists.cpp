#include "space/grid/patch_lists.hpp"

#include <optional>
#include <tuple>

namespace myriad::space {
namespace {

std::uint32_t in_bytes(glm::ivec3 cell, bool flag = false) {
  return static_cast<std::uint32_t>(cell.x + 0x100 * cell.y + 0x10000 * cell.z + (flag ? 0x1000000 : 0));
}

}  // namespace

std::vector<PatchList> list_patches(const GhostPlan::Links& links, const GridExtent& extent, GhostRoute route,
                                    std::uint32_t level, const PatchList::Room& room) {
  std::vector<PatchList> lists;
  std::vector<geometry::CellBox> boxes;
  // Most tiles meet the other rank as the one before does, and have the same boxes.
  std::optional<std::tuple<std::uint32_t, std::uint32_t, bool, bool, glm::ivec3>> routed;
  for (int rank = 0; std::cmp_less(rank, links.size()); ++rank) {
    for (const auto& [contact, slot] : links[rank]) {
      if (contact.name.level != level) continue;
      const glm::ivec3 size = extent.size_of(contact.name.tile, level);
      const std::tuple meeting(contact.near, contact.beside, contact.is_child, contact.is_shared, size);
      if (std::exchange(routed, meeting) != meeting) {
        boxes.clear();
        route(contact, size, boxes);
      }
      for (const geometry::CellBox& box : boxes) {
        const auto texels = static_cast<std::uint32_t>(box.volume());
        if (lists.empty() || lists.back().texels + texels > room.texels ||
            lists.back().patches.size() == room.patches)
          lists.emplace_back();
        PatchList& list = lists.back();
        if (list.runs.empty() || list.runs.back().rank != rank) list.runs.push_back({rank, 0});
        list.patches.push_back(
            {slot, in_bytes(box.min, contact.is_shared), in_bytes(box.size()), list.texels});
        list.runs.back().texels += texels;
        list.texels += texels;
      }
    }
  }
  return lists;
}

}  // namespace myriad::space
