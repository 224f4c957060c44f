#include "space/store/bisection.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace myriad::space {
namespace {

// A cut that turns sends up to half of its particles to other ranks, so it must gain much.
constexpr double gain_to_turn = 1.5;

// Of the smaller side's particles. Ranks that split a tile send each other the whole of it.
constexpr double moved_to_seam = 0.025;

double particles_in(const CellBox& cells, const Bin& bin) {
  return static_cast<double>(bin.count) * bin.cells.clipped(cells).volume() / bin.cells.volume();
}

struct Cut {
  int at;
  double section;  ///< Particles in a layer of cells there
};

/// Where a `share` of the particles lies below.
Cut cut_across(int axis, const CellBox& cells, const Histogram& bins, double share) {
  std::map<int, double> steps;  // Of the particles in a layer
  double wanted = 0;
  for (const Bin& bin : bins) {
    const CellBox part = bin.cells.clipped(cells);
    const double particles = particles_in(cells, bin);
    steps[part.min[axis]] += particles / part.size()[axis];
    steps[part.max[axis]] -= particles / part.size()[axis];
    wanted += share * particles;
  }
  Cut cut{cells.min[axis], 0};
  for (const auto& [next, step] : steps) {
    const double passed = cut.section * (next - cut.at);
    if (passed > wanted) return {cut.at + static_cast<int>(std::lround(wanted / cut.section)), cut.section};
    wanted -= passed;
    cut = {next, cut.section + step};
  }
  return cut;
}

double particles_in(const CellBox& cells, const Histogram& bins) {
  double sum = 0;
  for (const Bin& bin : bins) sum += particles_in(cells, bin);
  return sum;
}

std::array<CellBox, 2> split_near(int at, int axis, const CellBox& cells, const Histogram& bins, double share,
                                  const Seams& seams) {
  if (seams.pitch == 1) return cells.cut(axis, at);
  const double all = particles_in(cells, bins);
  for (const int pitch : {2 * seams.pitch, seams.pitch}) {
    const auto number = static_cast<int>(std::lround(static_cast<double>(at - seams.origin[axis]) / pitch));
    const std::array parts = cells.cut(axis, seams.origin[axis] + number * pitch);
    if (std::abs(particles_in(parts[0], bins) / all - share) <= moved_to_seam * share) return parts;
  }
  return cells.cut(axis, at);
}

}  // namespace

void Bisection::divide(const CellBox& cells, const Histogram& candidates, int ranks,
                       std::vector<CellBox>& boxes) {
  if (ranks == 1 || cells.empty()) {
    boxes.insert(boxes.end(), ranks, cells);
    return;
  }
  Histogram bins;
  std::ranges::copy_if(candidates, std::back_inserter(bins),
                       [&](const Bin& bin) { return bin.count > 0 && bin.cells.overlaps(cells); });
  if (bins.empty()) bins.push_back({cells, 1});

  const int lower_ranks = ranks / 2;
  const double share = static_cast<double>(lower_ranks) / ranks;
  int& axis = axes_.try_emplace(boxes.size() + lower_ranks, -1).first->second;
  const int last_axis = axis;
  Cut best{0, std::numeric_limits<double>::infinity()};
  for (int tried = 0; tried < 3; ++tried) {
    Cut cut = cut_across(tried, cells, bins, share);
    if (tried == last_axis) cut.section /= gain_to_turn;
    if (cut.section >= best.section) continue;
    best = cut;
    axis = tried;
  }
  const auto [lower, upper] = split_near(best.at, axis, cells, bins, share, seams_);
  divide(lower, bins, lower_ranks, boxes);
  divide(upper, bins, ranks - lower_ranks, boxes);
}

std::vector<CellBox> Bisection::divide(const CellBox& cells, const Histogram& histogram, int ranks) {
  std::vector<CellBox> boxes;
  divide(cells, histogram, ranks, boxes);
  return boxes;
}

}  // namespace myriad::space
