#pragma once

#include "fluid/emitters.hpp"
#include "myriad/stirrer.hpp"
#include "space/store/phase.hpp"

namespace myriad::fluid {

/// These outlive the solver.
struct SolverSetting {
  gpu::Context* context;
  const ModelBuffers* constants;
  const Emitters* emitters;
  const WetRegion* wet;
  bool is_paged;
};

/// The kernels of one method, and their scratch. They work on f32 lists, however the world keeps its
/// particles, and hold no state from one step to the next.
class Solver {
 public:
  Solver() = default;
  Solver(const Solver&) = delete;
  Solver& operator=(const Solver&) = delete;
  virtual ~Solver() = default;

  /// One step. Its last phase works on chunks.
  virtual space::Phases phases() = 0;
  /// Whether a phase steps the solids. If none does, they step after the last.
  virtual bool steps_solids() const { return false; }
  /// Is told of each batch of steps, and may tune how much it queues, but nothing that changes a result.
  virtual void review(const StepReductions& /*reductions*/) {}
  /// It includes "fluid/clock.wgsl".
  virtual gpu::Shader clock_shader() const = 0;

  /// Grows whatever of its own did not fit, before a step is taken again. Any task must be gone by then.
  virtual void make_room() {}
  /// Whether it would like room to spare, since a recorded frame that has to grow stalls the picture.
  virtual bool wants_spare_room() const { return false; }
  /// Takes that room, without waiting. Any task must be gone by then.
  virtual void take_spare_room() {}
  /// For chunks of up to these sizes. Any task must be gone before they grow.
  virtual void reserve(std::uint64_t slots, std::uint64_t entries) = 0;
  /// `sorted_positions` and `sorted_payloads`, which are free while halos are exchanged.
  virtual gpu::Bindings spare_list() const = 0;

  virtual void set_stirrer(const std::optional<Stirrer>& stirrer) = 0;

  /// Runs a task that changes nothing once on each chunk, with its halo.
  using Inspection = std::function<void(const space::Binder&)>;
  /// Pairs within the kernel's support, counted from both ends and on all ranks.
  virtual std::uint64_t count_neighbours(const Inspection& /*inspect*/) { return 0; }
};

}  // namespace myriad::fluid
