#include "deformable/storage.hpp"

#include <algorithm>

#include "collision/bvh.hpp"

namespace myriad::deformable {
namespace {

constexpr std::uint32_t nodes_per_run = 2048;
constexpr std::uint32_t nodes_per_upload = 1U << 18U;

Counts counts_of(const Scene& scene, const Network& network) {
  Counts counts;
  counts.surface_end = network.pieces.back().surface.end;
  counts.cloth_end = counts.surface_end - static_cast<std::uint32_t>(network.tethers.size() / 2);
  counts.nodes = network.size();
  counts.wet_end = has_fluid(scene) ? counts.surface_end : 0;
  const bool can_meet = network.pieces.size() > 1 || network.pieces[0].material.meets_itself != 0;
  counts.paired_end = can_meet ? counts.surface_end : 0;
  counts.reacting_end = scene.bodies.empty() ? 0 : counts.surface_end;
  counts.faces = static_cast<std::uint32_t>(network.faces.size());
  counts.cells = static_cast<std::uint32_t>(network.cells.size() / 3);
  counts.carried = static_cast<std::uint32_t>(network.carried.size());
  return counts;
}

// The spans of "deformable/rigid_motion.wgsl".
struct Runs {
  explicit Runs(const Network& network) {
    for (const Piece& piece : network.pieces) {
      const std::size_t first_run = of_nodes.size();
      for (const auto& [begin, end] : {piece.surface, piece.lattice})
        for (std::uint32_t first = begin; first < end; first += nodes_per_run)
          of_nodes.emplace_back(first, std::min(first + nodes_per_run, end), of_runs.size(), 0);
      of_runs.emplace_back(first_run, of_nodes.size(), of_runs.size(), 0);
    }
  }

  std::vector<gpu::Row> of_nodes;
  std::vector<gpu::Row> of_runs;
};

std::map<std::string, std::uint64_t> rows_of(const Counts& counts, const Network& network) {
  const std::uint64_t runs = Runs(network).of_nodes.size();
  std::map<std::string, std::uint64_t> rows{
      {"corners", network.corners.size()},
      {"faces", counts.faces},
      {"hinges", network.hinges.size()},
      {"moments", counts.faces},
      {"slow_forces", counts.cloth_end},
      {"links", network.links.size()},
      {"cells", network.cells.size()},
      {"tethers", network.tethers.size()},
      {"element_forces", network.tethers.size() / 2 + 8 * std::uint64_t{counts.cells}},
      {"planes", (1 + 2 * std::uint64_t{max_planes}) * counts.surface_end},
      {"grown_times", counts.surface_end},
      {"pairs", std::uint64_t{max_pairs} / 2 * counts.paired_end},
      {"boxes", collision::box_rows_through(collision::bvh_after({}, counts.paired_end))},
      {"carried", counts.carried},
      {"attachments", 2 * std::uint64_t{counts.carried}},
      {"runs_of_nodes", runs},
      {"runs_of_runs", network.pieces.size()},
      {"sums", 4 * runs},
      {"rigid_motions", 2 * network.pieces.size()}};
  for (const char* name : {"nodes", "headers", "points", "next_points", "velocities", "next_velocities",
                           "external_forces", "predicted_points"})
    rows[name] = counts.nodes;
  for (const char* name : {"rest_points", "leaves", "pair_tallies"}) rows[name] = counts.paired_end;
  for (const char* name :
       {"fluid_impulses", "fluid_forces", "start_velocities", "deferred_momenta", "added_momenta", "lags",
        "blurred_0", "blurred_1", "blurred_lags_0", "blurred_lags_1"})
    rows[name] = counts.wet_end;
  for (const char* name : {"body_couplings", "kicks"}) rows[name] = counts.reacting_end;
  for (const char* name : {"levers", "impulses", "next_impulses"})
    rows[name] = std::uint64_t{max_planes} * counts.reacting_end;
  return rows;
}

}  // namespace

std::uint64_t Storage::bytes_for(const Scene& scene, const Network& network) {
  constexpr std::uint64_t constants = std::uint64_t{256} << 10U;
  const Counts counts = counts_of(scene, network);
  // Sorting the leaves takes three rows for each, and refitting their BVH less.
  std::uint64_t bytes = constants + 3 * gpu::Table::bytes_for(counts.paired_end);
  for (const auto& [name, rows] : rows_of(counts, network)) bytes += gpu::Table::bytes_for(rows);
  return bytes;
}

Storage::Storage(const Device& device, const Model& model, const collision::Model& shapes,
                 const SubstepSchedule& schedule)
    : counts(counts_of(*shapes.scene, *model.network)), bvh(collision::bvh_after({}, counts.paired_end)) {
  const Network& network = *model.network;
  for (const auto& [name, rows] : rows_of(counts, network))
    tables_.try_emplace(name, *device.context(), "cloths' and soft bodies' " + name, rows);
  const Runs runs(network);
  std::vector<gpu::Row> carried;
  carried.reserve(network.carried.size());
  for (const auto& [node, pin] : network.carried)
    carried.emplace_back(node, shapes.shape_named(pin->to), 0, 0);
  const std::map<std::string, std::span<const gpu::Row>> known{
      {"nodes", network.nodes},      {"corners", network.corners},     {"faces", network.faces},
      {"hinges", network.hinges},    {"links", network.links},         {"cells", network.cells},
      {"carried", carried},          {"runs_of_nodes", runs.of_nodes}, {"tethers", network.tethers},
      {"runs_of_runs", runs.of_runs}};
  for (const auto& [name, rows] : known) tables_.at(name).write(rows);
  write_nodes(model, shapes, schedule);
  if (counts.paired_end > 0) write_leaves(device, model);
}

gpu::Bindings Storage::bindings() const {
  return {tables_.begin(), tables_.end()};
}

void Storage::write_nodes(const Model& model, const collision::Model& shapes,
                          const SubstepSchedule& schedule) const {
  const Network& network = *model.network;
  for (std::uint32_t first = 0; first < counts.nodes; first += nodes_per_upload) {
    std::vector<gpu::Row> points;
    std::vector<gpu::Row> velocities;
    std::vector<gpu::Row> rest_points;
    for (std::uint32_t node = first; node < std::min(first + nodes_per_upload, counts.nodes); ++node) {
      const gpu::Row& fixed = network.nodes[node];
      const bool is_free = (fixed.y & pinned_bit) == 0;
      const glm::vec3 velocity(is_free ? network.pieces[fixed.w].velocity : glm::dvec3(0));
      const glm::ivec3 point = shapes.to_point(network.starts[node]);
      const glm::ivec3 lead(glm::roundEven(glm::clamp(velocity * schedule.lead, -0x1p23F, 0x1p23F)));
      points.emplace_back(point + lead, bits_of(network.radii[node]));
      velocities.push_back(gpu::row_of({velocity, is_free ? usual_pairs / network.mass_of(node) : 0}));
      if (node < counts.paired_end) rest_points.emplace_back(point, fixed.w);
    }
    tables_.at("points").write(points, first);
    tables_.at("velocities").write(velocities, first);
    tables_.at("rest_points").write(rest_points, first);
  }
}

// Piece by piece, since nodes that start close stay close only within one.
void Storage::write_leaves(const Device& device, const Model& model) const {
  const Network& network = *model.network;
  for (const Piece& piece : network.pieces) {
    std::vector<gpu::Row> leaves;
    for (std::uint32_t node = piece.surface.first; node < piece.surface.end; ++node)
      leaves.emplace_back(node);
    collision::arrange_faces(device, bvh, piece.surface.first, leaves, tables_.at("rest_points"),
                             tables_.at("leaves"));
  }
}

}  // namespace myriad::deformable
