#include "solids/deformable/deformables.hpp"

#include <format>

#include "gpu/context.hpp"
#include "gpu/queue.hpp"
#include "myriad/error.hpp"
#include "solids/deformable/kernels.hpp"

namespace myriad::solids {
namespace {

glm::vec3 floats_in(const gpu::Row& row) {
  return std::bit_cast<glm::vec4>(row);
}

}  // namespace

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

void Deformables::publish() {
  context_->queue().run(kernels_->publish);
}

std::vector<const gpu::Table*> Deformables::state() const {
  const Storage& storage = kernels_->storage;
  return {&storage["points"], &storage["velocities"], &storage["debts"], &storage["lags"], &storage["lent"]};
}

void Deformables::require_sound_state() const {
  context_->queue().run(after(0, kernels_->foresee));
  const auto fault = context_->queue().read(kernels_->fault).record<Fault>();
  if (fault.time.value == 0) return;
  const Network& network = *model_->deformable->network;
  const std::uint32_t node = ~fault.node.value;
  const Piece& piece = network.pieces[network.nodes[node].w];
  const glm::dvec3& start = network.starts[node];
  throw SimulationError(std::format(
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

std::vector<SurfaceState> Deformables::read() const {
  const Storage& storage = kernels_->storage;
  const Network& network = *model_->deformable->network;
  const std::vector<gpu::Row> points = show().read(0, storage.counts.surface_end);
  const std::vector<gpu::Row> velocities = storage["velocities"].read();
  const std::vector<gpu::Row> debts = storage["debts"].read();
  std::vector<glm::dvec3> momenta(network.pieces.size(), glm::dvec3(0));
  for (std::uint32_t node = 0; node < network.size(); ++node) {
    glm::dvec3& momentum = momenta[network.nodes[node].w];
    momentum += network.mass_of(node) * floats_in(velocities[node]);
    if (node < debts.size()) momentum += floats_in(debts[node]);
  }
  std::vector<SurfaceState> states;
  for (const Piece& piece : network.pieces) {
    SurfaceState state{.name = piece.name,
                       .triangles = piece.shown_faces,
                       .momentum = geometry::to_vec3(momenta[states.size()])};
    state.positions.reserve(piece.shown_points);
    state.velocities.reserve(piece.shown_points);
    for (std::uint32_t node = piece.surface.first; node < piece.surface.first + piece.shown_points; ++node) {
      const glm::vec3 velocity = floats_in(velocities[node]);
      state.positions.push_back(geometry::to_vec3(model_->to_metres(glm::ivec3(points[node]))));
      state.velocities.push_back({velocity.x, velocity.y, velocity.z});
    }
    states.push_back(std::move(state));
  }
  return states;
}

}  // namespace myriad::solids
