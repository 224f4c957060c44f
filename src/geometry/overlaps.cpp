#include "geometry/overlaps.hpp"

#include <algorithm>
#include <glm/common.hpp>
#include <span>

namespace myriad::geometry {
namespace {

using Run = std::span<NumberedBox>;
using Visit = std::function<void(std::uint32_t, std::uint32_t)>;

constexpr std::size_t leaf_size = 8;

bool meet(const NumberedBox& one, const NumberedBox& other) {
  return one.low.x <= other.high.x && other.low.x <= one.high.x && one.low.y <= other.high.y &&
         other.low.y <= one.high.y && one.low.z <= other.high.z && other.low.z <= one.high.z;
}

// A tree of halves, in which the children of node n are 2n and 2n + 1.
class Tree {
 public:
  struct Node {
    std::size_t index;
    Run run;

    Node first() const { return {2 * index, run.first(run.size() / 2)}; }
    Node second() const { return {2 * index + 1, run.subspan(run.size() / 2)}; }
  };

  Tree(Run all, const Visit& visit) : bounds_(4 * (all.size() / leaf_size + 1)), visit_(&visit) {
    build({1, all});
  }

  void within(const Node& node) const {
    if (node.run.size() > leaf_size) {
      within(node.first());
      within(node.second());
      between(node.first(), node.second());
      return;
    }
    for (std::size_t index = 0; index < node.run.size(); ++index)
      compare(node.run[index], node.run.first(index));
  }

 private:
  void build(const Node& node) {
    NumberedBox bound = node.run.front();
    for (const NumberedBox& box : node.run)
      bound = {glm::min(bound.low, box.low), glm::max(bound.high, box.high)};
    bounds_[node.index] = bound;
    if (node.run.size() <= leaf_size) return;
    const glm::vec3 size = bound.high - bound.low;
    int axis = size.y > size.z ? 1 : 2;
    if (size.x > size[axis]) axis = 0;
    std::ranges::nth_element(node.run, node.second().run.begin(), {},
                             [axis](const NumberedBox& box) { return box.low[axis] + box.high[axis]; });
    build(node.first());
    build(node.second());
  }

  void between(const Node& one, const Node& other) const {
    if (!meet(bounds_[one.index], bounds_[other.index])) return;
    const auto& [larger, smaller] =
        one.run.size() >= other.run.size() ? std::pair(one, other) : std::pair(other, one);
    if (larger.run.size() > leaf_size) {
      between(larger.first(), smaller);
      between(larger.second(), smaller);
      return;
    }
    for (const NumberedBox& box : one.run) compare(box, other.run);
  }

  void compare(const NumberedBox& box, Run others) const {
    for (const NumberedBox& other : others)
      if (meet(box, other)) (*visit_)(box.number, other.number);
  }

  std::vector<NumberedBox> bounds_;
  const Visit* visit_;
};

}  // namespace

void for_each_overlap(std::vector<NumberedBox> boxes, const Visit& visit) {
  if (!boxes.empty()) Tree(boxes, visit).within({1, boxes});
}

}  // namespace myriad::geometry
