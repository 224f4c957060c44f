#pragma once

#include <string>

#include "fluid/solver.hpp"

namespace myriad::world {

/// Drives the solver. Steps are queued in batches, and the GPU chooses their lengths; the host reads the
/// clock a batch behind, and steps in only when the GPU has halted.
class Stepper {
 public:
  /// The partition holds the seeded particles.
  Stepper(gpu::Context& context, const fluid::Model& model, const fluid::ModelBuffers& constants,
          const fluid::Inflow& inflow, space::Partition& partition);

  bool advance_to(double time, std::uint64_t last_step);
  std::uint64_t count_neighbours();
  /// Throws the SimulationError of a blow-up, if there was one, or says that a step failed half done.
  void require_sound_state() const;

  double time() const { return time_; }
  std::uint64_t ticks() const { return ticks_; }
  std::uint64_t steps() const { return steps_; }
  std::uint64_t removed() const { return watch_.removed.value; }
  std::uint64_t peak_chunks() const { return peak_chunks_; }

 private:
  void run(std::uint64_t ticks, std::uint32_t steps);
  void run_until_halted_or_done();
  std::uint64_t steps_expected() const;
  void refit();
  std::string describe_blow_up() const;

  gpu::Context* context_;
  const fluid::Model* model_;
  const fluid::ModelBuffers* constants_;
  const fluid::Inflow* inflow_;
  space::Partition* partition_;
  fluid::Solver solver_;
  fluid::Clock clock_;
  fluid::Watch watch_;
  double time_ = 0;
  std::uint64_t ticks_ = 0;
  std::uint64_t steps_ = 0;
  std::uint64_t peak_chunks_ = 0;
  bool interrupted_ = false;
};

}  // namespace myriad::world
