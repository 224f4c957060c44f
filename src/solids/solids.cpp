#include "solids/solids.hpp"

#include <algorithm>
#include <glm/geometric.hpp>

#include "myriad/error.hpp"

namespace myriad::solids {
namespace {

// The parts of the state: these buffers, and then the tables.
enum SavedPart : std::uint8_t { saved_time_step, saved_poses, saved_body_loads, first_saved_table };
constexpr std::uint64_t rows_per_run = 1U << 16U;

}  // namespace

std::vector<gpu::Shader> Solids::shaders() {
  std::vector<gpu::Shader> all{collision::shape_shader("collision/take_loads")};
  for (const auto& more : {collision::BvhFitter::shaders(), rigid::Kinematics::shaders(),
                           rigid::Bodies::shaders(), deformable::Deformables::shaders()})
    all.insert(all.end(), more.begin(), more.end());
  return all;
}

Solids::Solids(const Device& device, const Model& model)
    : context_(device.context().get()),
      model_(&model),
      surfaces_(device, model),
      kinematics_(*context_, model, surfaces_),
      bodies_(*context_, model, surfaces_) {
  // Pins find their places on the colliders as these start.
  kinematics_.run();
  surfaces_.refit();
  if (model.deformable) deformables_.emplace(device, *model.deformable, model, surfaces_).begin();
  settle();
}

void Solids::settle() {
  kinematics_.run();
  if (deformables_) deformables_->publish();
  surfaces_.refit();
}

void Solids::take_fluid_loads(Shares shares) {
  if (!model_->any_has(collision::role::measured | collision::role::nodal_loads)) return;
  if (shares == Shares::by_rank && context_->communicator().is_spread()) surfaces_.fluid_loads.pool();
  surfaces_.fluid_loads.take();
}

void Solids::step() {
  gpu::Queue& queue = context_->queue();
  queue.stage("solids");
  bodies_.collide();
  if (deformables_) deformables_->step();
  queue.stage("solids");
  if (!model_->scene->bodies.empty()) surfaces_.contact_loads.take();
  bodies_.move();
  kinematics_.run();
  surfaces_.refit();
}

void Solids::steer(std::uint32_t collider, const Motion& motion) {
  kinematics_.steer(*model_, collider, motion);
  settle();
}

void Solids::place(std::uint32_t body, const BodyState& state) {
  const auto [w, x, y, z] = state.orientation;
  const collision::Pose pose{.position = model_->to_point(model_->flatten(state.position)),
                             .orientation = glm::normalize(glm::dvec4(x, y, z, w)),
                             .velocity = model_->flatten(state.velocity),
                             .spin = geometry::to_glm(state.angular_velocity)};
  context_->queue().write_record(surfaces_.poses, pose,
                                 (model_->frame.first_body + body) * sizeof(collision::Pose));
  settle();
}

void Solids::take_over(const Solids* previous, double time) {
  gpu::Queue& queue = context_->queue();
  queue.write_record(surfaces_.time_step, collision::TimeStep{0, static_cast<float>(time)});
  if (previous != nullptr && has_free_solids(*previous->model_->scene)) {
    if (previous->model_->unit != model_->unit)
      throw InputError("what is added reaches too far beyond the domain");
    const collision::FrameRecord& frame = previous->model_->frame;
    queue.copy({previous->surfaces_.poses, (frame.bodies_end - frame.first_body) * sizeof(collision::Pose),
                frame.first_body * sizeof(collision::Pose)},
               surfaces_.poses, model_->frame.first_body * sizeof(collision::Pose));
  }
  settle();
  // The bodies' contacts form anew.
  if (!deformables_) return;
  deformables_->begin();
  if (previous != nullptr && previous->deformables_) deformables_->take_over(*previous->deformables_);
  settle();
}

void Solids::require_sound_state() const {
  if (deformables_) deformables_->require_sound_state();
}

std::vector<const gpu::Table*> Solids::tables() const {
  std::vector<const gpu::Table*> all{&bodies_.friction_springs()};
  if (deformables_) std::ranges::copy(deformables_->state(), std::back_inserter(all));
  all.insert(all.end(), {&surfaces_.pushes, &surfaces_.spray_loads.taken()});
  return all;
}

void Solids::save(const RowSink& sink) const {
  gpu::Queue& queue = context_->queue();
  sink(saved_time_step, 0,
       std::array{
           gpu::row_of({0, queue.read(surfaces_.time_step).record<collision::TimeStep>().end_time, 0, 0})});
  // Field by field, since a GPU may leave anything in the padding.
  std::vector<gpu::Row> rows;
  for (const collision::Pose& pose : read_poses()) {
    rows.insert(rows.end(),
                {gpu::Row(pose.position, 0), gpu::row_of(pose.orientation), gpu::row_of({pose.velocity, 0}),
                 gpu::row_of({pose.spin, 0}), gpu::row_of(pose.lag)});
  }
  sink(saved_poses, 0, rows);
  rows = queue.read(bodies_.body_loads()).items<gpu::Row>();
  for (gpu::Row& row : rows) row.w = 0;
  sink(saved_body_loads, 0, rows);
  std::uint64_t part = first_saved_table;
  for (const gpu::Table* table : tables()) {
    for (std::uint64_t first = 0; first < table->size(); first += rows_per_run)
      sink(part, first, table->read(first, std::min(rows_per_run, table->size() - first)));
    ++part;
  }
}

void Solids::restore(std::uint64_t part, std::uint64_t first, std::span<const gpu::Row> rows) {
  const std::array buffers{&std::as_const(surfaces_.time_step), &std::as_const(surfaces_.poses),
                           &bodies_.body_loads()};
  const std::vector<const gpu::Table*> all = tables();
  if (part < first_saved_table && rows.size_bytes() <= buffers.at(part)->bytes()) {
    context_->queue().write(*buffers.at(part), std::as_bytes(rows));
  } else if (part - first_saved_table < all.size() && first < all[part - first_saved_table]->size() &&
             first + rows.size() <= all[part - first_saved_table]->size()) {
    all[part - first_saved_table]->write(rows, first);
  } else {
    throw InputError("the checkpoint's solids are not those of this scene");
  }
}

}  // namespace myriad::solids
