#include "deformable/implicit/levels.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace myriad::deformable {
namespace {

constexpr std::uint32_t no_node = 0xFFFFFFFF;
constexpr float smoothing = 2.0F / 3;  // The share of a node's weights that its neighbours decide

struct Entry {
  std::uint32_t node = 0;
  float value = 0;
};

/// A list of entries for each node.
struct Lists {
  std::vector<std::size_t> firsts{0};
  std::vector<Entry> entries;

  std::span<const Entry> operator[](std::size_t node) const {
    return std::span(entries).subspan(firsts[node], firsts[node + 1] - firsts[node]);
  }
  void close() { firsts.push_back(entries.size()); }
};

/// `each` calls its argument with a node and an entry, in the same way each time.
template <class Each>
Lists lists_of(std::size_t nodes, const Each& each) {
  Lists lists{std::vector<std::size_t>(nodes + 2), {}};
  each([&](std::uint32_t node, const Entry& /*entry*/) { ++lists.firsts[node + 2]; });
  std::partial_sum(lists.firsts.begin(), lists.firsts.end(), lists.firsts.begin());
  lists.entries.resize(lists.firsts.back());
  each([&](std::uint32_t node, const Entry& entry) { lists.entries[lists.firsts[node + 1]++] = entry; });
  return lists;
}

struct Graph {
  Lists springs;               ///< A coarse one may have a negative stiffness
  std::vector<float> anchors;  ///< N/m, to what is pinned
  std::vector<float> masses;

  std::uint32_t size() const { return static_cast<std::uint32_t>(masses.size()); }
};

Graph graph_of(const Network& network) {
  Graph graph{{}, std::vector<float>(network.size()), std::vector<float>(network.size())};
  graph.springs = lists_of(network.size(), [&](const auto& add) {
    for (const auto& [from, to, stiffness] : network.springs) {
      if (network.is_pinned(from) || network.is_pinned(to)) continue;
      add(from, {to, stiffness});
      add(to, {from, stiffness});
    }
  });
  for (const auto& [from, to, stiffness] : network.springs)
    if (network.is_pinned(from) != network.is_pinned(to))
      graph.anchors[network.is_pinned(from) ? to : from] += stiffness;
  for (std::uint32_t node = 0; node < network.size(); ++node) graph.masses[node] = network.mass_of(node);
  return graph;
}

/// Sums values by node.
class Tally {
 public:
  explicit Tally(std::size_t nodes) : places_(nodes, no_node) {}

  void add(std::uint32_t node, float value) {
    if (places_[node] == no_node) {
      places_[node] = static_cast<std::uint32_t>(sums.size());
      sums.push_back({node, 0});
    }
    sums[places_[node]].value += value;
  }
  void clear() {
    for (const Entry& sum : sums) places_[sum.node] = no_node;
    sums.clear();
  }

  std::vector<Entry> sums;

 private:
  std::vector<std::uint32_t> places_;
};

// A node whose neighbours are all free founds one with them. The rest join that of their stiffest neighbour.
std::vector<std::uint32_t> aggregates_of(const Graph& graph, std::uint32_t& count) {
  std::vector<std::uint32_t> founded(graph.size(), no_node);
  const auto is_joined = [](const Entry& spring) { return spring.value > 0; };
  for (std::uint32_t node = 0; node < graph.size(); ++node) {
    const std::span<const Entry> springs = graph.springs[node];
    if (founded[node] != no_node || std::ranges::none_of(springs, is_joined)) continue;
    const float weak = 0.02F * std::ranges::max(springs, {}, &Entry::value).value;
    if (std::ranges::any_of(
            springs, [&](const Entry& one) { return one.value > weak && founded[one.node] != no_node; }))
      continue;
    for (const Entry& spring : springs)
      if (spring.value > weak) founded[spring.node] = count;
    founded[node] = count++;
  }
  std::vector<std::uint32_t> all = founded;
  for (std::uint32_t node = 0; node < graph.size(); ++node) {
    float stiffest = 0;
    for (const Entry& spring : graph.springs[node]) {
      if (founded[node] != no_node || founded[spring.node] == no_node || spring.value <= stiffest) continue;
      stiffest = spring.value;
      all[node] = founded[spring.node];
    }
  }
  return all;
}

// Each node's four weightiest, in whole units. They add up to less than 1 beside a pin, and to nothing for a
// lone node.
Lists parents_of(const Graph& graph, std::span<const std::uint32_t> aggregates, std::uint32_t count) {
  Lists parents;
  Tally tally(count);
  for (std::uint32_t node = 0; node < graph.size(); ++node) {
    if (aggregates[node] != no_node) {
      const float anchor = std::max(graph.anchors[node], 0.0F);
      float whole = anchor;
      for (const Entry& spring : graph.springs[node]) whole += std::max(spring.value, 0.0F);
      tally.add(aggregates[node], 1 - smoothing);
      for (const Entry& spring : graph.springs[node])
        if (spring.value > 0 && aggregates[spring.node] != no_node)
          tally.add(aggregates[spring.node], smoothing * spring.value / whole);
      std::ranges::stable_sort(tally.sums, std::greater(), &Entry::value);
      const std::span<const Entry> kept =
          std::span(tally.sums).first(std::min<std::size_t>(tally.sums.size(), 4));
      float left = 0;
      for (const Entry& parent : kept) left += parent.value;
      float units = std::round(whole_weight * (1 - smoothing * anchor / whole));
      for (const Entry& parent : kept) {
        const float own =
            &parent == &kept.back() ? units : std::min(std::round(units * parent.value / left), units);
        if (own > 0) parents.entries.push_back({parent.node, own / whole_weight});
        units -= own;
        left -= parent.value;
      }
      tally.clear();
    }
    parents.close();
  }
  return parents;
}

// Galerkin's product.
Graph coarsened(const Graph& graph, const Lists& parents, const Lists& children, std::uint32_t count) {
  Graph coarse{{}, std::vector<float>(count), std::vector<float>(count)};
  const auto lack_of = [&](std::uint32_t node) {
    float sum = 0;
    for (const Entry& parent : parents[node]) sum += parent.value;
    return std::round(whole_weight * (1 - sum)) / whole_weight;
  };
  std::vector<float> lacks(graph.size());
  for (std::uint32_t node = 0; node < graph.size(); ++node) lacks[node] = lack_of(node);
  Tally tally(count);
  for (std::uint32_t node = 0; node < count; ++node) {
    for (const auto& [child, weight] : children[node]) {
      coarse.masses[node] += weight * graph.masses[child];
      float diagonal = graph.anchors[child];
      float anchor = graph.anchors[child] * (1 - lacks[child]);
      for (const Entry& spring : graph.springs[child]) {
        diagonal += spring.value;
        anchor += spring.value * (lacks[spring.node] - lacks[child]);
        for (const Entry& parent : parents[spring.node])
          tally.add(parent.node, weight * spring.value * parent.value);
      }
      for (const Entry& parent : parents[child]) tally.add(parent.node, -weight * diagonal * parent.value);
      coarse.anchors[node] += weight * anchor;
    }
    for (const Entry& sum : tally.sums)
      if (sum.node != node) coarse.springs.entries.push_back(sum);
    coarse.springs.close();
    tally.clear();
  }
  return coarse;
}

void append_rows(std::vector<gpu::Row>& rows, std::span<const Entry> list) {
  for (std::size_t index = 0; index < list.size(); ++index) {
    if (index % 4 == 0) rows.emplace_back(list[index].node);
    const auto units = static_cast<std::uint32_t>(std::lround(list[index].value * whole_weight));
    rows.back()[static_cast<int>(index % 4)] = list[index].node | units << weight_shift;
  }
}

CoarseLevel level_of(const Graph& coarse, const Lists& parents, const Lists& children) {
  CoarseLevel level{coarse.size(), {}, std::vector<gpu::Row>(coarse.size())};
  for (std::size_t node = 0; node + 1 < parents.firsts.size(); ++node) {
    if (parents[node].empty()) level.parents.emplace_back(0);
    append_rows(level.parents, parents[node]);
  }
  for (std::uint32_t node = 0; node < coarse.size(); ++node) {
    const float anchor = std::max(coarse.anchors[node], 0.0F);
    float springs = 0;
    for (const Entry& spring : coarse.springs[node]) springs += 2 * std::max(spring.value, 0.0F);
    if (coarse.masses[node] > 0) level.rate = std::max<double>(level.rate, springs / coarse.masses[node]);
    const std::size_t first = level.children.size();
    append_rows(level.children, children[node]);
    level.children[node] = gpu::Row(first, level.children.size(), bits_of(springs + anchor), bits_of(anchor));
  }
  return level;
}

}  // namespace

std::vector<CoarseLevel> levels_for(const Network& network, double substep) {
  std::vector<CoarseLevel> levels;
  Graph graph = graph_of(network);
  while (levels.empty() || !levels.back().is_enough_for(substep)) {
    std::uint32_t count = 0;
    const std::vector<std::uint32_t> aggregates = aggregates_of(graph, count);
    const Lists parents = parents_of(graph, aggregates, count);
    const Lists children = lists_of(count, [&](const auto& add) {
      for (std::uint32_t node = 0; node < graph.size(); ++node)
        for (const Entry& parent : parents[node]) add(parent.node, {node, parent.value});
    });
    graph = coarsened(graph, parents, children, count);
    levels.push_back(level_of(graph, parents, children));
  }
  return levels;
}

}  // namespace myriad::deformable
