#include "rigid/joints.hpp"

#include <algorithm>
#include <glm/gtc/quaternion.hpp>
#include <numeric>

#include "gpu/queue.hpp"
#include "rigid/ropes.hpp"
#include "scene/bodies.hpp"

namespace myriad::rigid {
namespace {

constexpr std::uint64_t rows_per_joint = std::uint64_t{2} * joint_state_rows;
constexpr double unbounded = 1e18;
// See "rigid/joint_table.wgsl".
constexpr std::size_t force_row = 3;
constexpr std::size_t force_on_b_row = 7;

// Its x is the joint's axis. In two dimensions y is one of its axes too.
glm::dmat3 axes_of(const Joint& joint) {
  const Vec3 otherwise = joint.kind == JointKind::hinge ? Vec3{0, 1, 0} : Vec3{1, 0, 0};
  const glm::dvec3 along = glm::normalize(geometry::to_glm(joint.axis.value_or(otherwise)));
  const glm::dvec3 third =
      glm::normalize(glm::cross(along, std::abs(along.y) < 0.7 ? glm::dvec3(0, 1, 0) : glm::dvec3(0, 0, 1)));
  return {along, glm::cross(third, along), third};
}

gpu::Row anchor_on(const collision::Model& model, std::uint32_t shape, const Vec3& point) {
  if (shape == collision::no_shape) return {model.to_point(model.flatten(point)), 0};
  return gpu::row_of({model.flatten(point) - model.to_metres(model.first_pose(shape).position), 0});
}

// See "rigid/rope_constraint.wgsl".
std::array<gpu::Row, joint_rows> rows_of(const collision::Model& model, const Rope& rope,
                                         std::uint32_t first_node) {
  const auto carrier = [&](const std::string& name) {
    return name.empty() ? collision::no_shape : model.shape_named(name);
  };
  const gpu::Row ends(carrier(rope.from_on), carrier(rope.to_on), shared_batch, 0);
  const double segment = rope.length / rope.segments;
  return {ends,
          anchor_on(model, ends.x, rope.from),
          anchor_on(model, ends.y, rope.to),
          gpu::Row(first_node, rope.segments, 0, 0),
          gpu::row_of({rope.stiffness / segment, segment, rope.linear_density * segment, diameter_of(rope)}),
          gpu::row_of({rope.drag_coefficient, rope.damping, std::sqrt(rope.friction), 0}),
          gpu::Row(0),
          gpu::Row(0)};
}

std::array<gpu::Row, joint_rows> rows_of(const collision::Model& model, const Joint& joint, glm::uvec3 ends) {
  const glm::dmat3 axes = axes_of(joint);
  const glm::dquat turn = glm::quat_cast(axes);
  const glm::dvec2 free(joint.kind == JointKind::slider, joint.kind == JointKind::hinge);
  glm::dvec3 along(1 - free.x, 1, 1);
  glm::dvec3 about = joint.kind == JointKind::ball ? glm::dvec3(0) : glm::dvec3(1 - free.y, 1, 1);
  if (model.scene->simulation.dimensions == 2) {
    const glm::dvec3 across_plane = glm::round(glm::abs(glm::dvec3(0, 1, 0) * axes));
    along *= 1.0 - across_plane;
    about *= across_plane;
  }
  const double unit = joint.kind == JointKind::hinge ? glm::radians(1.0) : 1;
  const auto [low, high] = joint.limits.value_or(std::array{-unbounded, unbounded});
  return {gpu::Row(ends, 0),
          anchor_on(model, ends.x, joint.at),
          anchor_on(model, ends.y, joint.at),
          gpu::row_of({turn.x, turn.y, turn.z, turn.w}),
          gpu::row_of({along, free.x}),
          gpu::row_of({about, free.y}),
          gpu::row_of({unit * low, unit * high, joint.stiffness, joint.damping}),
          gpu::row_of(
              {unit * joint.speed.value_or(0), joint.speed ? joint.max_force.value_or(unbounded) : 0, 0, 0})};
}

/// The two shapes of each joint, and the first colour that neither has yet.
std::vector<glm::uvec3> coloured_ends(const collision::Model& model) {
  std::vector<glm::uvec3> all;
  if (model.scene->joints.empty()) return all;
  const scene::BodyNumbers numbers(*model.scene);
  std::vector<std::uint32_t> colours(model.frame.bodies());
  for (const Joint& joint : model.scene->joints) {
    const std::uint32_t a = numbers.find(joint.bodies.front()).value_or(0);
    const std::uint32_t b = numbers.find(joint.bodies.back()).value_or(0);
    const auto batch = std::min<std::uint32_t>(std::countr_one(colours[a] | colours[b]), shared_batch);
    for (const std::uint32_t body : {a, b}) colours[body] |= 1U << batch;
    all.emplace_back(model.frame.first_body + a, a == b ? collision::no_shape : model.frame.first_body + b,
                     batch);
  }
  return all;
}

}  // namespace

Joints::Joints(gpu::Context& context, const collision::Model& model)
    : context_(&context),
      joints_(&model.scene->joints),
      states_(context, "joints",
              std::max<std::size_t>(joints_->size() + model.scene->ropes.size(), 1) * rows_per_joint *
                  sizeof(gpu::Row)) {
  const std::vector<glm::uvec3> ends = coloured_ends(model);
  for (const glm::uvec3& one : ends) ++starts_.at(one.z + 1);
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  BatchStarts next = starts_;
  std::vector<gpu::Row> rows(ends.size() * joint_rows);
  std::vector<gpu::Row> pairs;
  for (std::size_t index = 0; index < ends.size(); ++index) {
    const glm::uvec3 own = ends[index];
    places_.push_back(next.at(own.z)++);
    std::ranges::copy(rows_of(model, (*joints_)[index], own),
                      &rows[std::size_t{places_.back()} * joint_rows]);
    pairs.emplace_back(std::min(own.x, own.y), std::max(own.x, own.y), 0, 0);
  }
  std::uint32_t first_node = 0;
  for (const Rope& rope : model.scene->ropes) {
    places_.push_back(places_.size());
    std::ranges::copy(rows_of(model, rope, first_node), std::back_inserter(rows));
    first_node += rope.segments + 1;
  }
  std::ranges::sort(pairs, {}, [](const gpu::Row& pair) { return std::pair(pair.x, pair.y); });
  table_ = {context, "joints", rows};
  joined_pairs_ = {context, "joints", pairs};
}

gpu::Bindings Joints::bindings() const {
  return {{"joints", table_}, {"joined_pairs", joined_pairs_}, {"joint_states", states_}};
}

std::vector<gpu::Row> Joints::save() const {
  std::vector<gpu::Row> rows;
  if (places_.empty()) return rows;
  const std::vector<gpu::Row> all = context_->queue().read(states_).items<gpu::Row>();
  for (const std::uint32_t place : places_)
    std::copy_n(&all[place * rows_per_joint], joint_state_rows, std::back_inserter(rows));
  return rows;
}

void Joints::restore(std::span<const gpu::Row> rows) const {
  std::vector<gpu::Row> all(places_.size() * rows_per_joint, gpu::Row(0));
  for (std::size_t index = 0; index < rows.size() / joint_state_rows; ++index)
    std::copy_n(&rows[index * joint_state_rows], joint_state_rows, &all[places_.at(index) * rows_per_joint]);
  context_->queue().write(states_, std::as_bytes(std::span(all)));
}

std::vector<JointState> Joints::read() const {
  const std::vector<gpu::Row> rows = save();
  std::vector<JointState> states;
  for (const Joint& joint : *joints_) {
    const auto force = std::bit_cast<glm::vec4>(rows[states.size() * joint_state_rows + force_row]);
    const auto torque = std::bit_cast<glm::vec4>(rows[states.size() * joint_state_rows + force_row + 1]);
    states.push_back(
        {joint.name, force.w, {force.x, force.y, force.z}, {torque.x, torque.y, torque.z}, torque.w});
  }
  return states;
}

std::vector<glm::mat2x3> Joints::read_rope_forces() const {
  const std::vector<gpu::Row> rows = save();
  std::vector<glm::mat2x3> forces;
  for (std::size_t first = joints_->size() * joint_state_rows; first < rows.size(); first += joint_state_rows)
    forces.emplace_back(std::bit_cast<glm::vec4>(rows[first + force_row]),
                        std::bit_cast<glm::vec4>(rows[first + force_on_b_row]));
  return forces;
}

}  // namespace myriad::rigid
