#include "deformable/solver/deformables.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "deformable/solver/joinings.hpp"
#include "deformable/solver/kernels.hpp"
#include "gpu/context.hpp"
#include "gpu/queue.hpp"
#include "myriad/error.hpp"

namespace myriad::deformable {

Deformables::Deformables(const Device& device, const Model& model, const collision::Model& shapes,
                         const collision::Surfaces& surfaces)
    : context_(device.context().get()),
      model_(&model),
      shapes_(&shapes),
      kernels_(std::make_unique<Kernels>(device, model, shapes, surfaces)) {}

Deformables::~Deformables() = default;

std::vector<gpu::Shader> Deformables::shaders() {
  return Kernels::shaders();
}

void Deformables::step() {
  gpu::Queue& queue = context_->queue();
  const Kernels& kernels = *kernels_;
  const StepDivision& division = kernels.division;
  queue.run(kernels.added_mass_begin);
  for (std::uint32_t interval = 0; interval < division.intervals; ++interval) {
    queue.stage("colliders");
    for (const gpu::Dispatch& search : kernels.find_planes) queue.run(after(interval, search));
    queue.run(kernels.write_headers);
    queue.stage("contacts");
    kernels.contacts->begin_interval();
    queue.stage("damping");
    queue.run(after(interval, kernels.move_pins));
    queue.run(kernels.external_forces);
    if (grip_spring_) queue.run(grip_spring_->external_forces());
    queue.run(kernels.apply_body_lag);
    const std::uint32_t substeps = division.bending_steps * division.substeps;
    for (std::uint32_t done = 0; done < substeps; ++done) {
      if (done % division.substeps == 0 && kernels.storage.counts.faces > 0) {
        queue.stage("bending and air");
        queue.run(kernels.slow_forces);
      }
      take_substep(done + 1 == substeps && interval + 1 == division.intervals ? division.last_substep()
                                                                              : done);
    }
    queue.run(kernels.tear);
    queue.run(kernels.check_speeds);
    kernels.contacts->renew(interval);
  }
  queue.run(kernels.added_mass_end);
  queue.run(kernels.publish);
}

void Deformables::take_substep(std::uint32_t done) const {
  gpu::Queue& queue = context_->queue();
  queue.stage("contacts");
  kernels_->contacts->press(done);
  queue.stage("forces");
  queue.run(kernels_->elastic_forces);
  for (const gpu::Dispatch& dispatch : kernels_->descend) queue.run(after(done, dispatch));
  queue.stage("coarse levels");
  kernels_->multigrid->run();
  queue.stage("motion");
  queue.run(after(done, kernels_->advance));
}

void Deformables::grip_with(const std::optional<Grip>& grip) {
  if (!grip) {
    grip_spring_.reset();
    return;
  }
  if (!grip_spring_ || !grip_spring_->has_sphere_of(*grip))
    grip_spring_.emplace(*context_, *model_, *shapes_, *grip, kernels_->bindings);
  grip_spring_->move_to(grip->target);
}

void Deformables::begin() {
  context_->queue().run(kernels_->start_growth);
}

void Deformables::settle() {
  context_->queue().run(kernels_->settle);
  context_->queue().run(kernels_->publish);
}

std::vector<const gpu::Table*> Deformables::state() const {
  const Storage& storage = kernels_->storage;
  return {&storage["points"], &storage["velocities"],     &storage["added_momenta"],
          &storage["lags"],   &storage["body_couplings"], &storage["grown_times"]};
}

std::vector<const gpu::Table*> Deformables::sparse_state() const {
  const Storage& storage = kernels_->storage;
  return {&storage["setbacks"], &storage["contact_nodes"], &storage["contact_frames"], &storage["tears"],
          &storage["joinings"]};
}

// The contacts form anew.
void Deformables::take_over(const Deformables& previous) {
  const collision::Model& old = *previous.shapes_;
  const Storage& old_storage = previous.kernels_->storage;
  const Storage& storage = kernels_->storage;
  std::vector<const gpu::Table*> from = previous.state();
  std::vector<const gpu::Table*> to = state();
  for (const char* name : {"setbacks", "joinings"}) {
    from.push_back(&old_storage[name]);
    to.push_back(&storage[name]);
  }
  const auto copy = [&](const Span& old_nodes, std::uint32_t first) {
    for (std::size_t table = 0; table < from.size(); ++table) {
      if (old_nodes.end > from[table]->size() || old_nodes.first == old_nodes.end) continue;
      std::vector<gpu::Row> rows = from[table]->read(old_nodes.first, old_nodes.end - old_nodes.first);
      // New colliders come before the shapes of the bodies.
      if (to[table] == &storage["body_couplings"])
        for (gpu::Row& coupling : rows)
          coupling.x += coupling.y != 0 ? shapes_->frame.first_body - old.frame.first_body : 0;
      if (to[table] == &storage["setbacks"])
        for (gpu::Row& setback : rows) setback.w = 0;
      to[table]->write(rows, first);
    }
  };
  const std::vector<Piece>& pieces = model_->network->pieces;
  for (const Piece& piece : previous.model_->network->pieces) {
    const Piece& successor = *std::ranges::find(pieces, piece.key, &Piece::key);
    copy(piece.surface, successor.surface.first);
    copy(piece.lattice, successor.lattice.first);
    if (piece.material.tear_strain == 0) continue;
    storage["tears"].write(old_storage["tears"].read(piece.first_face, piece.shown_faces.size()),
                           successor.first_face);
    // Cloths come first, so each keeps its number.
    const auto number = static_cast<std::uint64_t>(&successor - pieces.data());
    storage["tears"].write(old_storage["tears"].read(old_storage.counts.faces + number, 1),
                           storage.counts.faces + number);
  }
  if (pieces.size() == previous.model_->network->pieces.size()) return;
  context_->queue().run(kernels_->settle);
  write_joinings(storage, *model_, *previous.model_->network, shapes_->unit);
}

void Deformables::request_status(system::StatusRequests& requests) const {
  context_->queue().run(kernels_->check_speeds);
  requests.push_back(
      system::status_of<Fault>(kernels_->fault, [](const Fault& seen) { return seen.time.value == 0; }));
}

void Deformables::require_sound_state() const {
  context_->queue().run(kernels_->check_speeds);
  const auto fault = context_->queue().read(kernels_->fault).record<Fault>();
  if (fault.time.value == 0) return;
  const Network& network = *model_->network;
  const std::uint32_t node = ~fault.node.value;
  const Piece& piece = network.pieces[network.nodes[node].w];
  const glm::dvec3& start = network.starts[node];
  throw SimulationError(fmt::format(
      "{} (\"{}\") blew up by {:.4g} s: the part that began at ({:.3g}, {:.3g}, {:.3g}) moves faster than {} "
      "m/s. The likely cause is a velocity, wind, gravity or collider's motion in the wrong units, or that "
      "it "
      "is crushed between solids. If not, try a simulation.solid_step below {:.3g}",
      piece.key, piece.name, std::bit_cast<float>(~fault.time.value), start.x, start.y, start.z, absurd_speed,
      kernels_->division.schedule.substep));
}

const gpu::Table& Deformables::show() const {
  context_->queue().run(kernels_->show);
  return kernels_->storage["held_points"];
}

}  // namespace myriad::deformable
