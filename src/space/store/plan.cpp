#include "space/store/plan.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <numeric>

#include "compute/scan.hpp"
#include "geometry/cell_map.hpp"
#include "myriad/error.hpp"

namespace myriad::space {
namespace {

// Beyond these a chunk gains no speed, while the scratch memory and the length of a dispatch grow with it.
constexpr std::uint64_t max_chunk_particles = std::uint64_t{1} << 24;
constexpr std::uint64_t max_table_entries = std::uint64_t{1} << 26;
// A planned chunk leaves this room for particles that flow in.
constexpr double growth = 1.2;
constexpr double spare_particles = 1 << 15;
// A table is cut up if it is large and has many entries for each particle. Each chunk costs the host time, so
// spray in a huge world may have larger tables.
constexpr double small_table_entries = 1 << 22;
constexpr double small_table_share = 1.0 / 16;  // Entries for each particle of the world
constexpr double max_entries_per_particle = 16;

[[noreturn]] void throw_too_many_chunks(const ChunkLimits& limits) {
  throw InputError(
      fmt::format("the particles need more than {} chunks of {}; allow larger bindings or more GPU memory",
                  ChunkLimits::max_chunks, limits.particles));
}

/// The layer of a box, along an axis, in which a share of its particles has been passed.
int quantile(const CellBox& box, int axis, const Histogram& bins, double share) {
  std::vector<double> layers(static_cast<std::size_t>(box.size()[axis]));
  for (const Bin& bin : bins)
    if (bin.cells.overlaps(box))
      layers[std::max(bin.cells.min[axis] - box.min[axis], 0)] += static_cast<double>(bin.count);
  std::partial_sum(layers.begin(), layers.end(), layers.begin());
  return static_cast<int>(std::ranges::lower_bound(layers, share * layers.back()) - layers.begin());
}

class Planner {
 public:
  Planner(const geometry::Grid& grid, const ChunkLimits& limits, double particles, const Newborns& newborns)
      : grid_(&grid),
        newborns_(&newborns),
        limits_(limits),
        small_table_(std::max(small_table_entries, small_table_share * particles)),
        margin_(limits.margin_cells * grid.axes()),
        halo_(limits.table.halo * grid.axes()) {}

  /// The histogram, with the periodic images that reach into the domain's halo or margin.
  Histogram with_images(Histogram histogram) const {
    if (!grid_->periodic()) return histogram;
    const CellBox surroundings = grid_->cells().grown(glm::max(halo_, glm::min(margin_, grid_->period())));
    Histogram all;
    for (const Bin& bin : histogram) {
      for (const glm::ivec3& shift : grid_->shifts_onto(bin.cells, surroundings)) {
        all.push_back({bin.cells.shifted(shift), bin.count});
      }
    }
    return all;
  }

  /// The `clusters` hold all the `bins`, and are fewer.
  void cover(const CellBox& region, const Histogram& clusters, const Histogram& bins) {
    Histogram near;
    CellBox box;
    for (const Bin& cluster : clusters) {
      const CellBox reached = cluster.cells.grown(margin_).clipped(region);
      if (reached.empty()) continue;
      near.push_back(cluster);
      box = box.joined(reached);
    }
    if (near.empty()) return;

    Histogram held;
    held.reserve(bins.size());
    double load = 0;
    const CellBox with_halo = box.grown(halo_);
    for (const Bin& bin : bins) {
      if (!bin.cells.overlaps(with_halo)) continue;
      held.push_back(bin);
      load += static_cast<double>(bin.count);
    }
    double births = 0;
    for (const BirthRegion& source : newborns_->regions) births += source.most_in(box);
    const bool is_mostly_held = load >= births;
    load += births;
    const auto capacity = static_cast<double>(limits_.particles);
    const double entries = table_entries(*grid_, box, limits_.table);
    const bool crowded = load * growth > capacity;
    const bool sprawling =
        !limits_.allow(*grid_, box) || entries > std::max(small_table_, max_entries_per_particle * load);
    if (box.volume() > 1 && (crowded || sprawling)) {
      split(box, near, held, crowded && is_mostly_held ? std::ceil(load * growth / capacity) : 0);
      return;
    }
    if (load > capacity) throw_crowded_cell(load);
    if (chunks.size() == ChunkLimits::max_chunks) throw_too_many_chunks(limits_);
    chunks.push_back({box, static_cast<std::uint64_t>(load)});
  }

  std::vector<PlannedChunk> chunks;

 private:
  // Across the longest axis: by particle count if they are to make `parts` chunks, else in the middle.
  void split(const CellBox& box, const Histogram& clusters, const Histogram& bins, double parts) {
    const int axis = box.longest_axis();
    const int width = box.size()[axis];
    const int below = parts > 0 ? quantile(box, axis, bins, std::floor(parts / 2) / parts) : width / 2;
    for (const CellBox& part : box.cut(axis, box.min[axis] + std::clamp(below, 1, width - 1)))
      cover(part, clusters, bins);
  }

  const geometry::Grid* grid_;
  const Newborns* newborns_;
  ChunkLimits limits_;
  double small_table_;
  glm::ivec3 margin_;
  glm::ivec3 halo_;
};

}  // namespace

Histogram clusters_of(const Histogram& bins, int bits) {
  geometry::CellMap<Bin> cubes;
  auto last = cubes.end();
  for (const Bin& bin : bins) {
    const glm::ivec3 cube = bin.cells.min >> bits;
    if (last == cubes.end() || last->first != cube) last = cubes.try_emplace(cube).first;
    last->second = {last->second.cells.joined(bin.cells), last->second.count + bin.count};
  }
  Histogram clusters;
  clusters.reserve(cubes.size());
  for (const auto& [cube, cluster] : cubes) clusters.push_back(cluster);
  return clusters;
}

double BirthRegion::most_in(const CellBox& box) const {
  if (!cells.overlaps(box)) return 0;
  const glm::dvec3 size = glm::dvec3(cells.clipped(box).size()) + margin;
  return std::min(std::ceil(size.x * size.y * size.z * per_cell), most);
}

ChunkLimits ChunkLimits::from(std::uint64_t binding_bytes, const TableShape& table, double particles_per_cell,
                              int dimensions, std::uint64_t max_particles) {
  constexpr std::uint64_t tile = compute::scan_tile_items;
  ChunkLimits limits;
  limits.table = table;
  limits.particles = std::min({binding_bytes / record_bytes, max_chunk_particles, max_particles});
  limits.table_entries = std::min(binding_bytes / sizeof(std::uint32_t) / tile * tile, max_table_entries);
  // Whole bricks overstate a halo, so a full chunk is at least 16 of them across.
  const double cells_across =
      std::pow(static_cast<double>(limits.particles) / particles_per_cell, 1.0 / dimensions);
  limits.brick_bits = std::bit_width(std::clamp(static_cast<unsigned>(cells_across / 16), 1U, 4U)) - 1;
  limits.margin_cells = limits.brick_bits == 0 ? 3 : table.margin;
  return limits;
}

bool ChunkLimits::allow(const geometry::Grid& grid, const CellBox& box) const {
  return space::table_entries(grid, box, table) < static_cast<double>(table_entries) &&
         glm::all(glm::lessThanEqual(box.size(), glm::ivec3(max_cells)));
}

void throw_crowded_cell(double particles) {
  throw InputError(
      fmt::format("one cell and its halo hold up to {} particles, more than a chunk can; allow larger "
                  "bindings or more GPU memory",
                  particles));
}

std::uint64_t Plan::largest_capacity() const {
  std::uint64_t largest = 0;
  for (const PlannedChunk& chunk : chunks) largest = std::max(largest, chunk.capacity);
  return largest;
}

std::uint64_t Plan::largest_table(const geometry::Grid& grid, const TableShape& table) const {
  double largest = 0;
  for (const PlannedChunk& chunk : chunks) largest = std::max(largest, table_entries(grid, chunk.box, table));
  return static_cast<std::uint64_t>(largest);
}

Plan plan_chunks(const geometry::Grid& grid, const ChunkLimits& limits, Histogram histogram,
                 const Newborns& newborns, const std::optional<CellBox>& subdomain) {
  const CellBox cells = subdomain.value_or(grid.cells());
  histogram.insert(histogram.end(), newborns.bins.begin(), newborns.bins.end());
  double particles = 0;
  for (const Bin& bin : histogram) particles += static_cast<double>(bin.count);
  Planner planner(grid, limits, particles, newborns);
  const Histogram bins = planner.with_images(std::move(histogram));
  // A margin is many bricks wide, so it is laid round clusters that are up to a third as wide as itself.
  Histogram clusters = clusters_of(bins, std::bit_width(static_cast<unsigned>(limits.margin_cells) / 6U));
  for (const BirthRegion& region : newborns.regions)
    std::ranges::copy(planner.with_images({{region.cells}}), std::back_inserter(clusters));
  planner.cover(cells, clusters, bins);
  Plan plan{std::move(planner.chunks), static_cast<double>(limits.margin_cells)};

  const bool has_ghosts = plan.chunks.size() > 1 || grid.periodic() || !newborns.empty();
  double covered = 0;
  for (PlannedChunk& chunk : plan.chunks) {
    covered += chunk.box.volume();
    if (!has_ghosts) continue;
    const auto roomy =
        static_cast<std::uint64_t>(static_cast<double>(chunk.capacity) * growth + spare_particles);
    chunk.capacity = std::min(roomy, limits.particles);
  }
  if (covered == cells.volume()) plan.free_travel = std::numeric_limits<float>::max();
  return plan;
}

void refuse_too_many_chunks(const ChunkLimits& limits, double particles) {
  if (particles * growth > static_cast<double>(limits.particles * ChunkLimits::max_chunks))
    throw_too_many_chunks(limits);
}

}  // namespace myriad::space
