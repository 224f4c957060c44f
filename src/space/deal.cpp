#include "space/deal.hpp"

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

/// A box, with the tallies that touch it. Each counts as spread evenly over its cells.
struct Lot {
  Lot(const CellBox& cells, const Census& candidates) : box(cells) {
    for (const Tally& tally : candidates) {
      if (!tally.cells.overlaps(box)) continue;
      census.push_back(tally);
      particles += share_of(tally, box);
    }
  }

  static double share_of(const Tally& tally, const CellBox& cells) {
    return static_cast<double>(tally.count) * tally.cells.clipped(cells).volume() / tally.cells.volume();
  }

  CellBox box;
  Census census;
  double particles = 0;
};

// By halves, so that no box looks at every tally.
void weigh(std::span<const CellBox> boxes, const Census& candidates, std::vector<Lot>& lots) {
  if (boxes.empty()) return;
  Lot all(around(boxes), candidates);
  if (boxes.size() == 1) {
    lots.push_back(std::move(all));
    return;
  }
  weigh(boxes.first(boxes.size() / 2), all.census, lots);
  weigh(boxes.subspan(boxes.size() / 2), all.census, lots);
}

/// Two parts, of which the first has about `wanted` particles and lies towards `behind`. One may be empty.
std::array<CellBox, 2> cut(const Lot& lot, double wanted, const CellBox& behind) {
  CellBox wet;
  for (const Tally& tally : lot.census) wet = wet.joined(tally.cells.clipped(lot.box));
  int axis = wet.size().y > wet.size().z ? 1 : 2;
  if (wet.size().x >= wet.size()[axis]) axis = 0;
  const bool goes_down = behind.min[axis] + behind.max[axis] > lot.box.min[axis] + lot.box.max[axis];

  std::vector<double> layers(static_cast<std::size_t>(lot.box.size()[axis]));
  for (const Tally& tally : lot.census) {
    const CellBox part = tally.cells.clipped(lot.box);
    for (int at = part.min[axis]; at < part.max[axis]; ++at)
      layers[at - lot.box.min[axis]] += Lot::share_of(tally, part) / part.size()[axis];
  }
  if (goes_down) std::ranges::reverse(layers);
  int taken = 0;
  for (; taken < std::ssize(layers) && layers[taken] < 2 * wanted; ++taken) wanted -= layers[taken];

  CellBox lower = lot.box;
  CellBox upper = lot.box;
  lower.max[axis] = upper.min[axis] = goes_down ? lot.box.max[axis] - taken : lot.box.min[axis] + taken;
  return goes_down ? std::array{upper, lower} : std::array{lower, upper};
}

void deal(std::vector<Lot> lots, int first_rank, int ranks, std::vector<DealtChunk>& dealt) {
  if (ranks == 1) {
    for (const Lot& lot : lots) {
      dealt.push_back({lot.box, first_rank});
      for (const Tally& tally : lot.census) dealt.back().capacity += tally.count;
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
      if (!parts.at(hand).empty()) hands.at(hand).emplace_back(parts.at(hand), lot.census);
  }
  lots.clear();
  deal(std::move(hands[0]), first_rank, first_ranks, dealt);
  deal(std::move(hands[1]), first_rank + first_ranks, ranks - first_ranks, dealt);
}

}  // namespace

std::vector<DealtChunk> deal_chunks(std::vector<CellBox> boxes, const Census& census, int ranks) {
  glm::uvec3 far(1);
  for (const CellBox& box : boxes) far = glm::max(far, glm::uvec3(box.max - 1));
  const auto levels = static_cast<std::uint32_t>(std::bit_width(far.x | far.y | far.z));
  std::ranges::sort(boxes, {}, [&](const CellBox& box) {
    return place_on_curve(glm::uvec3(box.min + box.size() / 2), levels);
  });
  std::vector<Lot> lots;
  weigh(boxes, census, lots);
  std::vector<DealtChunk> dealt;
  deal(std::move(lots), 0, ranks, dealt);
  return dealt;
}

}  // namespace myriad::space
