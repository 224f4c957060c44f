#include "space/store/assignment.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <span>
#include <utility>

namespace myriad::space {
namespace {

using CurvePlace = std::array<std::uint8_t, 32>;  ///< The octant at each level, coarsest first

// The transform of Skilling (2004): each level reflects or swaps the axes below it, and a Gray code follows.
CurvePlace place_on_curve(glm::uvec3 point, std::uint32_t levels) {
  for (std::uint32_t bit = 1U << (levels - 1); bit > 1; bit >>= 1U) {
    for (int axis = 0; axis < 3; ++axis) {
      const bool reflects = (point[axis] & bit) != 0;
      const std::uint32_t flips = (bit - 1) & (reflects ? ~0U : point.x ^ point[axis]);
      point.x ^= flips;
      if (!reflects) point[axis] ^= flips;
    }
  }
  CurvePlace place{};
  std::uint32_t parity = 0;
  for (std::uint32_t level = 0; level < levels; ++level) {
    for (int axis = 0; axis < 3; ++axis) {
      parity ^= point[axis] >> (levels - 1 - level) & 1U;
      place.at(level) = static_cast<std::uint8_t>(2 * place.at(level) + parity);
    }
  }
  return place;
}

CellBox around(std::span<const CellBox> boxes) {
  CellBox all;
  for (const CellBox& box : boxes) all = all.joined(box);
  return all;
}

/// A box, with the bins that touch it. Each counts as spread evenly over its cells.
struct Lot {
  Lot(const CellBox& cells, const Histogram& candidates) : box(cells) {
    for (const Bin& bin : candidates) {
      if (!bin.cells.overlaps(box)) continue;
      histogram.push_back(bin);
      particles += share_of(bin, box);
    }
  }

  static double share_of(const Bin& bin, const CellBox& cells) {
    return static_cast<double>(bin.count) * bin.cells.clipped(cells).volume() / bin.cells.volume();
  }

  CellBox box;
  Histogram histogram;
  double particles = 0;
};

// By halves, so that no box looks at every bin.
void weigh(std::span<const CellBox> boxes, const Histogram& candidates, std::vector<Lot>& lots) {
  if (boxes.empty()) return;
  Lot all(around(boxes), candidates);
  if (boxes.size() == 1) {
    lots.push_back(std::move(all));
    return;
  }
  weigh(boxes.first(boxes.size() / 2), all.histogram, lots);
  weigh(boxes.subspan(boxes.size() / 2), all.histogram, lots);
}

/// Two parts, of which the first has about `wanted` particles and lies towards `behind`. One may be empty.
std::array<CellBox, 2> cut(const Lot& lot, double wanted, const CellBox& behind) {
  CellBox wet;
  for (const Bin& bin : lot.histogram) wet = wet.joined(bin.cells.clipped(lot.box));
  int axis = wet.size().y > wet.size().z ? 1 : 2;
  if (wet.size().x >= wet.size()[axis]) axis = 0;
  const bool goes_down = behind.min[axis] + behind.max[axis] > lot.box.min[axis] + lot.box.max[axis];

  std::vector<double> layers(static_cast<std::size_t>(lot.box.size()[axis]));
  for (const Bin& bin : lot.histogram) {
    const CellBox part = bin.cells.clipped(lot.box);
    for (int at = part.min[axis]; at < part.max[axis]; ++at)
      layers[at - lot.box.min[axis]] += Lot::share_of(bin, part) / part.size()[axis];
  }
  if (goes_down) std::ranges::reverse(layers);
  int taken = 0;
  for (; taken < std::ssize(layers) && layers[taken] < 2 * wanted; ++taken) wanted -= layers[taken];

  CellBox lower = lot.box;
  CellBox upper = lot.box;
  lower.max[axis] = upper.min[axis] = goes_down ? lot.box.max[axis] - taken : lot.box.min[axis] + taken;
  return goes_down ? std::array{upper, lower} : std::array{lower, upper};
}

void assign(std::vector<Lot> lots, int first_rank, int ranks, std::vector<AssignedChunk>& assigned) {
  if (ranks == 1) {
    for (const Lot& lot : lots) {
      assigned.push_back({lot.box, first_rank});
      for (const Bin& bin : lot.histogram) assigned.back().capacity += bin.count;
    }
    return;
  }
  const int first_ranks = ranks / 2;
  double wanted = 0;
  for (const Lot& lot : lots) wanted += lot.particles * first_ranks / ranks;
  std::array<std::vector<Lot>, 2> hands;
  for (Lot& lot : lots) {
    const double left = std::exchange(wanted, wanted - lot.particles);
    if (left <= 0 || left >= lot.particles) {
      hands.at(left <= 0 ? 1 : 0).push_back(std::move(lot));
      continue;
    }
    const auto parts = cut(lot, left, hands[0].empty() ? lot.box : hands[0].back().box);
    for (std::size_t hand = 0; hand < 2; ++hand)
      if (!parts.at(hand).empty()) hands.at(hand).emplace_back(parts.at(hand), lot.histogram);
  }
  lots.clear();
  assign(std::move(hands[0]), first_rank, first_ranks, assigned);
  assign(std::move(hands[1]), first_rank + first_ranks, ranks - first_ranks, assigned);
}

}  // namespace

std::vector<AssignedChunk> assign_chunks(std::vector<CellBox> boxes, const Histogram& histogram, int ranks) {
  glm::uvec3 far(1);
  for (const CellBox& box : boxes) far = glm::max(far, glm::uvec3(box.max - 1));
  const auto levels = static_cast<std::uint32_t>(std::bit_width(far.x | far.y | far.z));
  std::ranges::sort(boxes, {}, [&](const CellBox& box) {
    return place_on_curve(glm::uvec3(box.min + box.size() / 2), levels);
  });
  std::vector<Lot> lots;
  weigh(boxes, histogram, lots);
  std::vector<AssignedChunk> assigned;
  assign(std::move(lots), 0, ranks, assigned);
  return assigned;
}

}  // namespace myriad::space
