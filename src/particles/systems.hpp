#pragma once

#include "myriad/stirrer.hpp"
#include "particles/system.hpp"

namespace myriad::particles {

/// A scene's plain particles. Their steps end at the multiples of the model's step, and wherever they are
/// told to stop.
class Systems {
 public:
  /// What takes more than `gpu_limit` bytes is paged to the host. `solids` are the scene's, if it has any.
  Systems(gpu::Context& context, const Model& model, double duration, std::optional<std::uint64_t> gpu_limit,
          const gpu::Bindings& solids);

  /// One of these comes before the first step. resume_at is followed by restoring each system, and by
  /// count().
  void seed();
  void resume_at(double time, std::uint64_t steps);
  /// Goes on from the particles, if any, of a scene that had only the first of these sources.
  void take_over(Systems* elder, double time);

  /// Steps to exactly `time` (s), unless steps() comes to `last_step` first. Returns whether it got there.
  bool advance_to(double time, std::uint64_t last_step);
  /// The end of the next step on the way to `time`.
  double next_stop(double time) const;
  /// Takes only the whole steps that end by `time`.
  void catch_up(double time);
  void stir_with(const std::optional<Stirrer>& stirrer);
  /// Throws again whatever ended an earlier step.
  void require_sound_state() const;

  const Model& model() const { return *model_; }
  double time() const { return time_; }
  std::uint64_t steps() const { return steps_; }
  std::deque<System>& all() { return systems_; }
  /// Of all ranks.
  struct Figures {
    std::uint64_t particles = 0;
    std::uint64_t batches = 0;
    std::uint64_t peak_batches = 0;
    std::uint64_t paged_bytes = 0;
  };
  /// With what this rank has paged since the last count, to read or to draw.
  Figures figures() const;
  /// Waits for the GPU and the other ranks, and brings the figures up to date.
  void count();
  /// The particles of this rank.
  std::uint64_t held() const;
  /// Offers each batch with its `records`. Work on them must be queued in the call.
  void visit(const std::function<void(const Source&, const Batch&, const gpu::Buffer&)>& work);
  /// `grid`, `obstacles` and `arena`.
  gpu::Bindings bindings() const { return {{"grid", grid_}, {"obstacles", obstacles_}, {"arena", arena_}}; }

 private:
  gpu::Context* context_;
  const Model* model_;
  gpu::Buffer grid_;
  gpu::Buffer obstacles_;
  gpu::Buffer arena_;
  gpu::Buffer stirrer_;
  BatchStore store_;
  std::deque<System> systems_;
  Figures figures_;
  std::uint64_t own_paged_bytes_ = 0;  ///< This rank's part of the figures
  double time_ = 0;
  std::uint64_t steps_ = 0;
  std::exception_ptr failure_;
};

/// The most GPU memory that the particles take up to `duration`, if nothing but their lifetime removes them.
double bytes_needed(const gpu::Context& context, const Model& model, const Source& source, double duration);

}  // namespace myriad::particles
