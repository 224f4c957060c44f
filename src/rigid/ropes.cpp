#include "rigid/ropes.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <numbers>

#include "geometry/catenary.hpp"
#include "gpu/context.hpp"
#include "gpu/queue.hpp"
#include "myriad/error.hpp"
#include "rigid/records.hpp"

namespace myriad::rigid {
namespace {

constexpr std::uint64_t rope_node_bytes = rope_node_rows * sizeof(gpu::Row);
constexpr std::uint64_t factor_bytes = 160;  // See "rigid/rope_constraint.wgsl".

}  // namespace

double diameter_of(const Rope& rope) {
  constexpr double nylon = 1140;  // kg/m^3
  return rope.diameter.value_or(std::sqrt(4 * rope.linear_density / (std::numbers::pi * nylon)));
}

std::uint64_t Ropes::bytes_for(const collision::Model& model) {
  return model.rope_nodes * (rope_node_bytes + factor_bytes);
}

Ropes::Ropes(gpu::Context& context, const collision::Model& model)
    : context_(&context),
      model_(&model),
      nodes_(context, "ropes", std::max(model.rope_nodes, 1U) * rope_node_bytes),
      factors_(context, "ropes", std::max(model.rope_nodes, 1U) * factor_bytes) {
  if (factors_.bytes() > context.max_binding_bytes())
    throw InputError(fmt::format("the ropes' {} nodes need bindings of {}; allow larger ones",
                                 model.rope_nodes, gpu::format_bytes(static_cast<double>(factors_.bytes()))));
}

void Ropes::lay(const gpu::Bindings& all) const {
  if (model_->rope_nodes == 0) return;
  const glm::dvec3 gravity = model_->flatten(model_->scene->simulation.gravity);
  std::vector<gpu::Row> rows;
  for (const Rope& rope : model_->scene->ropes) {
    const glm::dvec3 from = model_->flatten(rope.from);
    const glm::dvec3 span = model_->flatten(rope.to) - from;
    const double segment = rope.length / rope.segments;
    const std::vector<glm::dvec3> hanging = geometry::hanging_shape(
        {rope.segments, segment, rope.stiffness, rope.linear_density * segment * gravity}, span);
    for (int node = 0; node <= rope.segments; ++node) {
      const glm::ivec3 on_chord = model_->to_point(from + span * (1.0 * node / rope.segments));
      rows.insert(rows.end(), {gpu::Row(model_->to_point(from + hanging[node]), 0), gpu::Row(0), gpu::Row(0),
                               gpu::Row(on_chord, 0)});
    }
  }
  context_->queue().write(nodes_, std::as_bytes(std::span(rows)));
  context_->queue().run(context_->kernel(rigid_shader("lay_ropes")).over(model_->rope_nodes, all));
}

std::vector<RopeState> Ropes::read(std::span<const glm::mat2x3> end_forces) const {
  std::vector<RopeState> states;
  if (model_->rope_nodes == 0) return states;
  const auto rows = context_->queue().read(nodes_).items<gpu::Row>();
  std::size_t row = 0;
  for (const Rope& rope : model_->scene->ropes) {
    const glm::mat2x3 forces = end_forces.empty() ? glm::mat2x3(0) : end_forces[states.size()];
    RopeState& state =
        states.emplace_back(rope.name, geometry::to_vec3(forces[0]), geometry::to_vec3(forces[1]));
    for (int node = 0; node <= rope.segments; ++node, row += rope_node_rows) {
      const auto velocity = std::bit_cast<glm::vec4>(rows[row + 1]);
      state.positions.push_back(geometry::to_vec3(model_->to_metres(rows[row])));
      state.velocities.push_back({velocity.x, velocity.y, velocity.z});
    }
  }
  return states;
}

std::vector<Box> Ropes::read_boxes() const {
  std::vector<Box> boxes;
  for (const RopeState& rope : read({})) {
    for (std::size_t node = 1; node < rope.positions.size(); ++node) {
      const glm::dvec3 one = geometry::to_glm(rope.positions[node - 1]);
      const glm::dvec3 other = geometry::to_glm(rope.positions[node]);
      boxes.push_back({geometry::to_vec3(glm::min(one, other)), geometry::to_vec3(glm::max(one, other))});
    }
  }
  return boxes;
}

}  // namespace myriad::rigid
