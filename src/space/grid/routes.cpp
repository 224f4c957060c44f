#include "space/grid/routes.hpp"

namespace myriad::space::route {
namespace {

using geometry::CellBox;

CellBox cells_at(glm::ivec3 side, glm::ivec3 size, int depth) {
  return CellBox{glm::mix(glm::ivec3(0), size - depth, glm::greaterThan(side, glm::ivec3(0))),
                 glm::mix(size, glm::ivec3(depth), glm::lessThan(side, glm::ivec3(0)))}
      .clipped({glm::ivec3(0), size});
}

// An edge or a corner is left out if a side that holds its cells is wanted too.
void rim_of_depth(int depth, const Contact& contact, glm::ivec3 size, std::vector<CellBox>& boxes) {
  if (contact.near == 0) return;
  sides_of_a_tile.for_each([&](glm::ivec3 side) {
    if ((contact.near & bit_of(side)) == 0) return;
    std::uint32_t wider = 0;
    CellBox{glm::min(side, 0), glm::max(side, 0) + 1}.for_each(
        [&](glm::ivec3 other) { wider |= bit_of(other); });
    if ((contact.near & wider) == bit_of(side)) boxes.push_back(cells_at(side, size, depth));
  });
}

}  // namespace

void shared(const Contact& contact, glm::ivec3 size, std::vector<CellBox>& boxes) {
  if (contact.is_shared) boxes.push_back({glm::ivec3(0), size});
}

void faces(const Contact& contact, glm::ivec3 size, std::vector<CellBox>& boxes) {
  for (const glm::ivec3& side : faces_of_a_tile)
    if ((contact.near & bit_of(side)) != 0) boxes.push_back(cells_at(side, size, 1));
}

void rim(const Contact& contact, glm::ivec3 size, std::vector<CellBox>& boxes) {
  rim_of_depth(1, contact, size, boxes);
}

void double_rim(const Contact& contact, glm::ivec3 size, std::vector<CellBox>& boxes) {
  rim_of_depth(2, contact, size, boxes);
}

void triple_rim(const Contact& contact, glm::ivec3 size, std::vector<CellBox>& boxes) {
  rim_of_depth(3, contact, size, boxes);
}

void children(const Contact& contact, glm::ivec3 size, std::vector<CellBox>& boxes) {
  if (contact.is_child) boxes.push_back({glm::ivec3(0), size});
}

}  // namespace myriad::space::route
