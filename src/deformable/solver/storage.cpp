#include "deformable/solver/storage.hpp"

#include <algorithm>

#include "collision/bvh.hpp"
#include "deformable/implicit/multigrid.hpp"

namespace myriad::deformable {
namespace {

constexpr std::uint32_t nodes_per_run = 2048;
constexpr std::uint32_t nodes_per_upload = 1U << 18U;

Counts counts_of(const Scene& scene, const Network& network, std::size_t levels) {
  Counts counts;
  counts.levels = static_cast<std::uint32_t>(levels);
  counts.surface_end = network.pieces.back().surface.end;
  counts.cloth_end = counts.surface_end - static_cast<std::uint32_t>(network.tethers.size() / 2);
  counts.nodes = network.size();
  counts.wet_end = has_fluid(scene) ? counts.surface_end : 0;
  counts.paired_end = network.can_meet() ? counts.surface_end : 0;
  counts.reacting_end = scene.bodies.empty() ? 0 : counts.surface_end;
  counts.faces = static_cast<std::uint32_t>(network.faces.size());
  counts.cells = static_cast<std::uint32_t>(network.cells.size() / 3);
  counts.carried = static_cast<std::uint32_t>(network.carried.size());
  return counts;
}

// Steps may be shorter than the model's, as the fluid's are.
std::size_t levels_in_use(const Model& model, const SubstepSchedule& schedule) {
  if (!model.network->needs_levels(schedule.substep, schedule.bending_step)) return 0;
  const auto top = std::ranges::find_if(
      *model.levels, [&](const CoarseLevel& level) { return level.is_enough_for(schedule.substep); });
  return std::min<std::size_t>(top - model.levels->begin() + 1, model.levels->size());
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
  const bool has_skins = counts.cloth_end < counts.surface_end;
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
      {"stitches", network.stitches.size()},
      {"tears", network.can_tear() ? counts.faces + network.pieces.size() : 0},
      {"shares",
       counts.levels > 0 ? 3 * std::uint64_t{counts.nodes} + 2 * std::uint64_t{counts.surface_end} : 0},
      // Between two intervals, this holds the crowd.
      {"planes", std::max((1 + 2 * std::uint64_t{max_planes}) * counts.surface_end,
                          (1 + std::uint64_t{max_noted} / 4) * counts.paired_end)},
      {"face_planes", 3 * std::uint64_t{counts.faces}},
      {"levers", std::uint64_t{max_planes} * counts.reacting_end},
      {"stars", network.stars.size()},
      {"skin_points", has_skins ? counts.paired_end : 0},
      {"anchors", (has_skins ? 2 : 1) * std::uint64_t{counts.paired_end}},
      {"star_boxes", 2 * std::uint64_t{counts.paired_end}},
      {"grips", std::uint64_t{max_listed} / 2 * counts.paired_end},
      {"boxes", collision::box_rows_through(collision::bvh_after({}, counts.paired_end))},
      {"carried", counts.carried},
      {"attachments", 2 * std::uint64_t{counts.carried}},
      {"pin_velocities", counts.carried > 0 ? counts.nodes : 0},
      {"runs_of_nodes", runs},
      {"runs_of_runs", network.pieces.size()},
      {"sums", 4 * runs},
      {"rigid_motions", 2 * network.pieces.size()}};
  for (const char* name : {"nodes", "traits", "headers", "points", "velocities", "leading_points",
                           "held_points", "held_velocities", "external_forces"})
    rows[name] = counts.nodes;
  for (const char* name : {"grown_times", "plane_counts"}) rows[name] = counts.surface_end;
  for (const char* name : {"rest_points", "joinings", "leaves", "setbacks", "starts", "ends", "next_ends",
                           "star_normals", "touching", "were_listed", "are_listed"})
    rows[name] = counts.paired_end;
  for (const char* name : {"contact_nodes", "contact_frames"})
    rows[name] = std::uint64_t{max_listed} * counts.paired_end;
  for (const char* name :
       {"fluid_impulses", "fluid_forces", "start_velocities", "deferred_momenta", "added_momenta", "lags",
        "blurred_0", "blurred_1", "blurred_lags_0", "blurred_lags_1"})
    rows[name] = counts.wet_end;
  for (const char* name : {"body_couplings", "kicks"}) rows[name] = counts.reacting_end;
  return rows;
}

}  // namespace

std::uint64_t Storage::bytes_for(const Scene& scene, const Model& model) {
  constexpr std::uint64_t constants = std::uint64_t{256} << 10U;
  const Network& network = *model.network;
  const Counts counts = counts_of(scene, network, model.levels->size());
  // Sorting the leaves takes three rows for each, and the inbox with the refitting of their BVH less.
  std::uint64_t bytes =
      constants + 3 * gpu::Table::bytes_for(counts.paired_end) + Multigrid::bytes_for(*model.levels);
  if (network.can_tear()) bytes += gpu::Table::bytes_for(model.surface.faces.size());
  for (const auto& [name, rows] : rows_of(counts, network)) bytes += gpu::Table::bytes_for(rows);
  return bytes;
}

Storage::Storage(const Device& device, const Model& model, const collision::Model& shapes,
                 const SubstepSchedule& schedule)
    : counts(counts_of(*shapes.scene, *model.network, levels_in_use(model, schedule))),
      bvh(collision::bvh_after({}, counts.paired_end)) {
  const Network& network = *model.network;
  for (const auto& [name, rows] : rows_of(counts, network))
    tables_.try_emplace(name, *device.context(), "cloths' and soft bodies' " + name, rows);
  const Runs runs(network);
  std::vector<gpu::Row> carried;
  carried.reserve(network.carried.size());
  for (const auto& [node, hold] : network.carried)
    carried.emplace_back(node, hold.pin->to.empty() ? collision::no_shape : shapes.shape_named(hold.pin->to),
                         bits_of(hold.weight), 0);
  const std::map<std::string, std::span<const gpu::Row>> known{
      {"nodes", network.nodes},       {"corners", network.corners},     {"faces", network.faces},
      {"hinges", network.hinges},     {"links", network.links},         {"cells", network.cells},
      {"carried", carried},           {"runs_of_nodes", runs.of_nodes}, {"tethers", network.tethers},
      {"runs_of_runs", runs.of_runs}, {"stitches", network.stitches},   {"stars", network.stars}};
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
    std::vector<gpu::Row> traits;
    std::vector<gpu::Row> rest_points;
    for (std::uint32_t node = first; node < std::min(first + nodes_per_upload, counts.nodes); ++node) {
      const std::uint32_t piece = network.nodes[node].w;
      const NodeTraits& own = network.traits[node];
      const glm::ivec3 point = shapes.to_point(network.starts[node]);
      constexpr int may_be_inside = 1;
      points.emplace_back(point, may_be_inside);
      velocities.push_back(network.is_pinned(node)
                               ? gpu::Row(0)
                               : gpu::row_of({network.pieces[piece].velocity, 1 / network.mass_of(node)}));
      traits.emplace_back(bits_of(own.radius), bits_of(own.cover),
                          bits_of(network.constant_stiffness(node, schedule.substep, schedule.bending_step)),
                          own.star);
      if (node < counts.paired_end)
        rest_points.emplace_back(shapes.to_point(network.contact_point(node)), piece | own.marks);
    }
    tables_.at("points").write(points, first);
    tables_.at("velocities").write(velocities, first);
    tables_.at("traits").write(traits, first);
    tables_.at("rest_points").write(rest_points, first);
    // The leaves are arranged by these.
    for (const std::uint32_t half : {0U, counts.paired_end})
      tables_.at("star_boxes").write(rest_points, half + first);
  }
}

// Piece by piece, since nodes that start close stay close only within one.
void Storage::write_leaves(const Device& device, const Model& model) const {
  const Network& network = *model.network;
  for (const Piece& piece : network.pieces) {
    std::vector<gpu::Row> leaves;
    for (std::uint32_t node = piece.surface.first; node < piece.surface.end; ++node)
      leaves.emplace_back(node, counts.paired_end + node, node, 0);
    collision::arrange_faces(device, bvh, piece.surface.first, leaves, tables_.at("star_boxes"),
                             tables_.at("leaves"));
  }
}

}  // namespace myriad::deformable
