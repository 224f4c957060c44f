#pragma once

#include <glm/mat2x3.hpp>

#include "collision/surfaces.hpp"
#include "rigid/joints.hpp"
#include "rigid/manifolds.hpp"

namespace myriad::rigid {

/// Steps the rigid bodies, and keeps the fluid's force on them and on the colliders.
class Bodies {
 public:
  Bodies(gpu::Context& context, const collision::Model& model, const collision::Surfaces& surfaces,
         std::uint32_t steps_in_a_fluid_step);

  /// Queues the search for their contacts. If those do not fit, it sets the time step to 0, as does each
  /// later search until make_room().
  void collide() const;
  /// Queues their step, once the loads of the fluid and of the nodes are taken.
  void move() const;
  /// Waits for the GPU, and lengthens the lists if they are getting full. Returns how many steps were
  /// skipped.
  std::uint32_t make_room();

  /// Adds a force and a torque, in N and N m, to those that act on a body in each step until end_forces().
  void add_force(std::uint32_t shape, const glm::dmat2x3& load);
  void end_forces();

  const gpu::Buffer& body_loads() const { return body_loads_; }
  /// For "rigid/parts.wgsl".
  const gpu::Table& parts() const { return parts_; }
  /// See "rigid/bound.wgsl".
  const gpu::Buffer& kicks() const { return kicks_; }
  /// See "rigid/finish.wgsl".
  const gpu::Table& states() const { return states_; }
  const Joints& joints() const { return joints_; }

  /// As Manifolds::save gives them.
  std::vector<gpu::Row> save_contacts() const;
  void restore_contacts(std::span<const gpu::Row> rows);

  static std::uint64_t bytes_for(const collision::Model& model);
  static std::vector<gpu::Shader> shaders();

 private:
  void allocate(std::uint64_t demand, std::span<const gpu::Row> saved);
  void bind_search(const gpu::Bindings& all);
  void bind_solver(const gpu::Bindings& all);
  /// For a kernel that goes through passes: so few bodies are best left to one workgroup.
  bool is_fused() const;

  gpu::Context* context_;
  const collision::Model* model_;
  const collision::Surfaces* surfaces_;
  Settings settings_;
  bool has_triangles_ = false;
  gpu::Buffer body_loads_;
  gpu::Buffer kicks_;
  gpu::Buffer applied_loads_;
  std::map<std::uint32_t, glm::dmat2x3> applied_;  ///< By shape
  gpu::Table parts_;
  gpu::Table features_;
  gpu::Table states_;
  gpu::Table bounds_;
  gpu::Table standings_;
  Joints joints_;
  std::map<std::string, gpu::Buffer> scratch_;
  std::optional<Manifolds> manifolds_;
  gpu::Dispatch bound_;
  std::vector<gpu::Dispatch> search_;
  std::vector<gpu::Dispatch> solver_;
  std::vector<std::shared_ptr<const gpu::Buffer>> constants_;
};

}  // namespace myriad::rigid
