#include "solids/solids.hpp"

#include <algorithm>

#include "myriad/error.hpp"

namespace myriad::solids {
namespace {

// The parts of the state. The tables are numbered from the first on.
enum SavedPart : std::uint8_t {
  saved_time_step = 0,
  saved_poses = 1,
  saved_body_loads = 2,
  first_saved_table = 3,
  saved_contacts = 100,
  saved_joints = 101,
  saved_ropes = 102,
  saved_forecasts = 103,
  saved_forces = 104,  ///< For each body that has one: the force with the shape, and the torque
  saved_pistons = 105,
  first_sparse_table = 106,  ///< Runs of zeros are left out
};
constexpr std::uint64_t rows_per_run = 1U << 16U;

gpu::Shader accelerate_shader() {
  return collision::shape_shader(
      "solids/accelerate",
      gpu::declare_records<geometry::Moment>() + geometry::AccelerationTable::declarations(), 1);
}

}  // namespace

std::vector<gpu::Shader> Solids::shaders() {
  std::vector<gpu::Shader> all{collision::shape_shader("collision/take_loads"), raycast_shader(),
                               transforms_shader(), accelerate_shader(), rigid::FittedPoses::shader()};
  for (const auto& more : {collision::BvhFitter::shaders(), collision::BodyGrid::shaders(),
                           rigid::Kinematics::shaders(), rigid::Pistons::shaders(), rigid::Bodies::shaders(),
                           rigid::LoadIntegrals::shaders(), deformable::Deformables::shaders()})
    all.insert(all.end(), more.begin(), more.end());
  return all;
}

Solids::Solids(const Device& device, const Model& model)
    : context_(device.context().get()),
      model_(&model),
      surfaces_(device, model),
      kinematics_(*context_, model, surfaces_),
      fitted_poses_(*context_, model, surfaces_),
      pistons_(*context_, model, surfaces_),
      bodies_(*context_, model, surfaces_, model.substeps),
      absent_(model.frame.bodies_end) {
  std::fill(absent_.begin() + model.frame.spares, absent_.end(), true);
  if (!model.scene->simulation.acceleration.empty()) {
    acceleration_.emplace(*context_, model.scene->simulation, model.frame.epoch);
    accelerate_ =
        context_->kernel(accelerate_shader()).over(1, surfaces_.bindings() + acceleration_->bindings());
  }
  // Pins find their places on the colliders as these start.
  move_colliders();
  surfaces_.refit();
  bodies_.lay_ropes();
  if (model.deformable) deformables_.emplace(device, *model.deformable, model, surfaces_).begin();
  settle();
}

void Solids::move_colliders() const {
  kinematics_.run();
  pistons_.place();
}

void Solids::settle() {
  surfaces_.body_grid.build();
  move_colliders();
  if (deformables_) deformables_->settle();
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
  queue.run(accelerate_);
  bodies_.collide();
  if (deformables_) deformables_->step();
  queue.stage("solids");
  if (model_->bodies_meet_nodes()) surfaces_.contact_loads.take();
  bodies_.move();
  queue.stage("solids");
  pistons_.control();
  move_colliders();
  surfaces_.refit();
}

void Solids::integrate_loads(const gpu::Buffer& duration) {
  if (!load_integrals_)
    load_integrals_.emplace(*context_, *model_, surfaces_, bodies_, fitted_poses_, duration);
  load_integrals_->add_step();
}

void Solids::take_over(const Solids* previous, double time) {
  gpu::Queue& queue = context_->queue();
  queue.write_record(surfaces_.time_step, collision::TimeStep::ending_at(time, 0, model_->frame.epoch));
  if (previous != nullptr && !pistons_.designs().empty())
    queue.copy(previous->pistons_.states(), pistons_.states());
  if (previous != nullptr && has_free_solids(*previous->model_->scene)) {
    if (previous->model_->unit != model_->unit)
      throw InputError("what is added reaches too far beyond the domain");
    const collision::FrameRecord& frame = previous->model_->frame;
    constexpr std::uint64_t rows = collision::pose_rows;
    const std::vector<gpu::Row> poses =
        previous->surfaces_.poses.read(frame.first_body * rows, (frame.spares - frame.first_body) * rows);
    surfaces_.poses.write(poses, model_->frame.first_body * rows);
    note_absent(collision::poses_in(poses), model_->frame.first_body);
    bodies_.take_over(previous->bodies_);
  }
  settle();
  // The bodies' contacts form anew.
  if (!deformables_) return;
  deformables_->begin();
  if (previous != nullptr && previous->deformables_) deformables_->take_over(*previous->deformables_);
  settle();
}

void Solids::note_absent(std::span<const collision::Pose> poses, std::uint32_t first_shape) {
  for (const collision::Pose& pose : poses) absent_.at(first_shape++) = pose.is(collision::Presence::absent);
}

void Solids::require_sound_state() const {
  bodies_.require_sound_state();
  if (deformables_) deformables_->require_sound_state();
}

void Solids::request_status(system::StatusRequests& requests) const {
  bodies_.request_status(requests);
  if (deformables_) deformables_->request_status(requests);
}

std::vector<const gpu::Table*> Solids::tables() const {
  std::vector<const gpu::Table*> all{&bodies_.states()};
  if (deformables_) std::ranges::copy(deformables_->state(), std::back_inserter(all));
  all.insert(all.end(), {&surfaces_.pushes, &surfaces_.spray_loads.taken(), &surfaces_.body_grid.growths(),
                         &surfaces_.seepage.taken()});
  // On a grid, the pores of bodies go by how wet they were.
  if (model_->spray_rows > 0) all.push_back(&surfaces_.fluid_loads.taken());
  return all;
}

void Solids::save(const RowSink& sink) const {
  gpu::Queue& queue = context_->queue();
  auto time_step = queue.read(surfaces_.time_step).record<collision::TimeStep>();
  time_step.dt = 0;
  sink(saved_time_step, 0, std::array{std::bit_cast<gpu::Row>(time_step)});
  const auto in_runs = [&](std::uint64_t part, std::span<const gpu::Row> rows) {
    for (std::uint64_t first = 0; first < rows.size(); first += rows_per_run)
      sink(part, first, rows.subspan(first, std::min<std::uint64_t>(rows_per_run, rows.size() - first)));
  };
  in_runs(saved_poses,
          surfaces_.poses.read(0, std::uint64_t{model_->frame.bodies_end} * collision::pose_rows));
  const auto without_padding = [&](const gpu::Buffer& records) {
    std::vector<gpu::Row> rows = queue.read(records).items<gpu::Row>();
    for (gpu::Row& row : rows) row.w = 0;  // A GPU may leave anything there.
    return rows;
  };
  in_runs(saved_body_loads, without_padding(bodies_.body_loads()));
  if (model_->spray_rows > 0 && model_->frame.bodies() > 0)
    in_runs(saved_forecasts, without_padding(bodies_.forecasts()));
  in_runs(saved_contacts, bodies_.save_contacts());
  in_runs(saved_joints, bodies_.joints().save());
  if (model_->rope_nodes > 0) in_runs(saved_ropes, queue.read(bodies_.ropes().nodes()).items<gpu::Row>());
  std::vector<gpu::Row> forces;
  for (const auto& [shape, load] : bodies_.applied().read())
    forces.insert(forces.end(), {gpu::Row(glm::floatBitsToUint(load[0]), shape), gpu::row_of({load[1], 0})});
  in_runs(saved_forces, forces);
  if (!pistons_.designs().empty()) in_runs(saved_pistons, queue.read(pistons_.states()).items<gpu::Row>());
  std::uint64_t part = first_saved_table;
  for (const gpu::Table* table : tables()) {
    for (std::uint64_t first = 0; first < table->size(); first += rows_per_run)
      sink(part, first, table->read(first, std::min(rows_per_run, table->size() - first)));
    ++part;
  }
  if (!deformables_) return;
  part = first_sparse_table;
  for (const gpu::Table* table : deformables_->sparse_state()) {
    for (std::uint64_t first = 0; first < table->size(); first += rows_per_run) {
      const std::vector<gpu::Row> rows = table->read(first, std::min(rows_per_run, table->size() - first));
      if (std::ranges::count(rows, gpu::Row(0)) != std::ssize(rows)) sink(part, first, rows);
    }
    ++part;
  }
}

void Solids::restore(const std::function<void(const RowSink&)>& saved) {
  std::map<std::uint64_t, const gpu::Table*> all_tables{{saved_poses, &surfaces_.poses}};
  for (const gpu::Table* table : tables())
    all_tables.emplace(first_saved_table + all_tables.size() - 1, table);
  if (std::uint64_t part = first_sparse_table; deformables_)
    for (const gpu::Table* table : deformables_->sparse_state()) all_tables.emplace(part++, table);
  const std::map<std::uint64_t, const gpu::Buffer*> buffers{{saved_time_step, &surfaces_.time_step},
                                                            {saved_body_loads, &bodies_.body_loads()},
                                                            {saved_ropes, &bodies_.ropes().nodes()},
                                                            {saved_forecasts, &bodies_.forecasts()},
                                                            {saved_pistons, &pistons_.states()}};
  std::map<std::uint64_t, std::vector<gpu::Row>> lists{
      {saved_contacts, {}}, {saved_joints, {}}, {saved_forces, {}}};
  const auto refuse = [] { throw InputError("the checkpoint's solids are not those of this scene"); };
  saved([&](std::uint64_t part, std::uint64_t first, std::span<const gpu::Row> rows) {
    const auto fits = [&](std::uint64_t size) { return first <= size && rows.size() <= size - first; };
    if (all_tables.contains(part) && fits(all_tables.at(part)->size())) {
      all_tables.at(part)->write(rows, first);
    } else if (buffers.contains(part) && fits(buffers.at(part)->bytes() / sizeof(gpu::Row))) {
      context_->queue().write(*buffers.at(part), std::as_bytes(rows), first * sizeof(gpu::Row));
    } else if (lists.contains(part) && first == lists.at(part).size()) {
      std::ranges::copy(rows, std::back_inserter(lists.at(part)));
    } else {
      refuse();
    }
  });
  if (lists.at(saved_joints).size() !=
      (model_->scene->joints.size() + model_->scene->ropes.size()) * rigid::joint_state_rows)
    refuse();
  for (std::span<const gpu::Row> rows = lists.at(saved_forces); !rows.empty(); rows = rows.subspan(2)) {
    if (rows.size() < 2 || rows[0].w - model_->frame.first_body >= model_->frame.bodies()) refuse();
    bodies_.applied().add(
        rows[0].w, {glm::uintBitsToFloat(glm::uvec3(rows[0])), glm::uintBitsToFloat(glm::uvec3(rows[1]))});
  }
  bodies_.joints().restore(lists.at(saved_joints));
  bodies_.restore_contacts(lists.at(saved_contacts));
  note_absent(read_poses(), 0);
  settle();
}

}  // namespace myriad::solids
