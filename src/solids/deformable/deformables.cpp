#include "solids/deformable/deformables.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "gpu/context.hpp"
#include "gpu/queue.hpp"
#include "myriad/error.hpp"
#include "solids/deformable/kernels.hpp"

namespace myriad::solids {

Deformables::Deformables(const Device& device, const Model& model, const Surfaces& surfaces)
    : context_(device.context().get()),
      model_(&model),
      kernels_(std::make_unique<Kernels>(device, model, surfaces)) {}

Deformables::~Deformables() = default;

std::vector<gpu::Shader> Deformables::shaders() {
  return Kernels::shaders();
}

void Deformables::step() {
  gpu::Queue& queue = context_->queue();
  const Kernels& kernels = *kernels_;
  const Schedule& schedule = kernels.schedule;
  queue.run(kernels.borrow);
  for (std::uint32_t interval = 0; interval < schedule.intervals; ++interval) {
    queue.stage("self-collision");
    queue.run(after(interval, kernels.foresee));
    if (kernels.tree) kernels.tree->run();
    queue.run(after(interval, kernels.find_pairs));
    queue.stage("colliders");
    queue.run(after(interval, kernels.find_planes));
    queue.stage("damping");
    queue.run(kernels.steady);
    if (hand_) queue.run(hand_->pull());
    queue.run(after(interval, kernels.carry));
    queue.run(kernels.catch_up);
    for (std::uint32_t done = 0; done < schedule.holds * schedule.substeps; ++done) {
      if (done % schedule.substeps == 0 && kernels.storage.counts.faces > 0) {
        queue.stage("bending and air");
        queue.run(kernels.hold);
      }
      queue.stage("substeps");
      queue.run(after(done, kernels.cloth_substep.at(done % 2)));
      queue.run(kernels.pull.at(done % 2));
      queue.run(after(done, kernels.soft_substep.at(done % 2)));
    }
    queue.run(after(interval, kernels.react));
  }
  queue.run(kernels.repay);
  publish();
}

void Deformables::grip_with(const std::optional<Grip>& grip) {
  if (!grip) {
    hand_.reset();
    return;
  }
  if (!hand_ || !hand_->holds(*grip)) hand_.emplace(*context_, *model_, *grip, kernels_->bindings);
  hand_->move_to(grip->target);
}

void Deformables::begin() {
  context_->queue().run(kernels_->start_growth);
}

void Deformables::publish() {
  context_->queue().run(kernels_->publish);
}

std::vector<const gpu::Table*> Deformables::state() const {
  const Storage& storage = kernels_->storage;
  return {&storage["points"], &storage["velocities"], &storage["debts"],
          &storage["lags"],   &storage["lent"],       &storage["grown_times"]};
}

void Deformables::take_over(const Deformables& elder) {
  const Model& old = *elder.model_;
  const std::vector<const gpu::Table*> from = elder.state();
  const std::vector<const gpu::Table*> to = state();
  const auto copy = [&](const Span& old_nodes, std::uint32_t first) {
    for (std::size_t table = 0; table < from.size(); ++table) {
      if (old_nodes.end > from[table]->size() || old_nodes.first == old_nodes.end) continue;
      std::vector<gpu::Row> rows = from[table]->read(old_nodes.first, old_nodes.end - old_nodes.first);
      // New colliders come before the figures of the bodies.
      if (to[table] == &kernels_->storage["lent"])
        for (gpu::Row& loan : rows)
          loan.x += loan.y != 0 ? model_->frame.first_body - old.frame.first_body : 0;
      to[table]->write(rows, first);
    }
  };
  const std::vector<Piece>& pieces = model_->deformable->network->pieces;
  for (const Piece& piece : old.deformable->network->pieces) {
    const Piece& heir = *std::ranges::find(pieces, piece.key, &Piece::key);
    copy(piece.surface, heir.surface.first);
    copy(piece.lattice, heir.lattice.first);
  }
}

void Deformables::require_sound_state() const {
  context_->queue().run(after(0, kernels_->foresee));
  const auto fault = context_->queue().read(kernels_->fault).record<Fault>();
  if (fault.time.value == 0) return;
  const Network& network = *model_->deformable->network;
  const std::uint32_t node = ~fault.node.value;
  const Piece& piece = network.pieces[network.nodes[node].w];
  const glm::dvec3& start = network.starts[node];
  throw SimulationError(fmt::format(
      "{} (\"{}\") blew up by {:.4g} s: the part that began at ({:.3g}, {:.3g}, {:.3g}) moves faster than {} "
      "m/s. The likely cause is a velocity, wind, gravity or collider's motion in the wrong units, or that "
      "it "
      "is crushed between solids. If not, try a simulation.solid_step below {:.3g}",
      piece.key, piece.name, std::bit_cast<float>(~fault.time.value), start.x, start.y, start.z, absurd_speed,
      kernels_->schedule.pace.substep));
}

const gpu::Table& Deformables::show() const {
  context_->queue().run(kernels_->show);
  return kernels_->storage["middles"];
}

}  // namespace myriad::solids
