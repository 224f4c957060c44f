#pragma once

#include <functional>
#include <memory>

#include "collision/surfaces.hpp"
#include "deformable/solver/grip_spring.hpp"
#include "deformable/solver/model.hpp"
#include "system/status.hpp"

namespace myriad::deformable {

/// Steps cloths and soft bodies.
class Deformables {
 public:
  Deformables(const Device& device, const Model& model, const collision::Model& shapes,
              const collision::Surfaces& surfaces);
  Deformables(const Deformables&) = delete;
  Deformables& operator=(const Deformables&) = delete;
  ~Deformables();

  /// Queues a look at what each node starts near, with the other shapes as they stand.
  void begin();
  /// Queues one time step, and the writing of the surface. The fluid's loads have been taken, and the other
  /// shapes still stand where the time step began.
  void step();
  /// Once the state has been set, queues the writing of all that follows from it. That includes the surface's
  /// points, velocities and lags in the Surfaces, if they have room for it.
  void settle();
  void grip_with(const std::optional<Grip>& grip);

  /// The tables that hold all that one step leaves for the next, in a fixed order. Checkpoints hold their
  /// rows.
  std::vector<const gpu::Table*> state() const;
  /// And these, which start as zeros and mostly stay so.
  std::vector<const gpu::Table*> sparse_state() const;
  /// Gives the cloths and soft bodies that `previous` has too their state.
  void take_over(const Deformables& previous);
  /// Waits for the GPU, and throws a SimulationError if anything has blown up.
  void require_sound_state() const;
  /// Asks whether that would throw.
  void request_status(system::StatusRequests& requests) const;
  /// Queues the writing of the surface's points, by node, into a table that the next step overwrites.
  const gpu::Table& show() const;
  /// The cloths, and then the soft bodies.
  std::vector<SurfaceState> read() const;
  Later<std::vector<SurfaceState>> read_later(const std::shared_ptr<gpu::Context>& context) const;

  static std::vector<gpu::Shader> shaders();

 private:
  struct Kernels;

  void take_substep(std::uint32_t done) const;

  gpu::Context* context_;
  const Model* model_;
  const collision::Model* shapes_;
  std::unique_ptr<Kernels> kernels_;
  std::optional<GripSpring> grip_spring_;
};

}  // namespace myriad::deformable
